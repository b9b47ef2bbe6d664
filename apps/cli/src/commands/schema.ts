import { EXIT, type Io } from '../frame/io.js';
import { jsonSchemaOf, type SchemaName } from '../schemas.js';
import type { Call } from '../table/index.js';
import { writeOutput } from '../terminal/output.js';

export async function run({ args: [name], options }: Call<'schema'>, io: Io): Promise<number> {
  writeOutput(options.output, jsonSchemaOf(name as SchemaName), io);
  return EXIT.passed;
}
