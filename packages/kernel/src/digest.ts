import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import canonicalize from 'canonicalize';

/** SHA-256 of a value's canonical JSON (RFC 8785), as `sha256:HEX`. */
export const digestOf = (value: object): string => digestOfText(canonicalize(value) ?? '');

/** SHA-256 of a text's UTF-8 bytes, in hex. A platform's own is several times faster than the portable one. */
export type Sha256 = (text: string) => string;

const portableSha256: Sha256 = (text) => bytesToHex(sha256(utf8ToBytes(text)));

export const digestOfText = (text: string, hash: Sha256 = portableSha256): string => `sha256:${hash(text)}`;
