export { EXIT, type Io } from './frame/io.js';
export { main } from './frame/main.js';
export { runProcess } from './frame/process.js';
