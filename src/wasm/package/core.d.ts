// What Emscripten makes of calls.cpp.

export interface Core {
  HEAPU8: Uint8Array;
  UTF8ToString(start: number): string;
  _malloc(bytes: number): number;
  _free(start: number): void;
  _morrisCall(start: number, bytes: number): number;
  _morrisDigest(start: number, bytes: number): number;
}

export default function createCore(given: { wasmBinary: ArrayBuffer | Uint8Array; host: object }): Promise<Core>;
