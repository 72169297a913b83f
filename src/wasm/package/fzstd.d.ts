// The build copies this decoder of zstd from npm.

export function decompress(frame: Uint8Array): Uint8Array;
