export { type Document, type Path, parseDocument, parseDocuments } from './document.js';
export { dumpFiles } from './dump/folder.js';
export { type DumpReader, readObjects } from './dump/objects.js';
export { describeProblem, InputError, type Place, type Problem, printable, printableJson } from './error.js';
export { LIMITS } from './limits.js';
export { isFolder, isManifest, type Manifest, manifestsOf, parseManifestText, readManifests } from './manifests.js';
export { decodeText, fileLabel, type Origin, readText } from './read.js';
export { nearest, suggest } from './spelling.js';
export { load, readDocument, validate } from './validate.js';
