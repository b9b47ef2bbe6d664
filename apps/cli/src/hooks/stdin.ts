import type { Io } from '../frame/io.js';

export const readInput = async (io: Io): Promise<Buffer> => Buffer.concat(await io.stdin.toArray());
