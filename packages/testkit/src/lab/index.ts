export { must } from './api.js';
export { carryOut, type Observed } from './carry-out.js';
export { ControlPlane } from './control-plane.js';
export { type Lab, startLab } from './lab.js';
export { openLink } from './link.js';
export { loadObjects } from './load.js';
export { findCondaPrograms, findPrograms } from './programs.js';
