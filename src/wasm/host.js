// The calls of host.h, in the form in which Emscripten links them. package/engine.js is the host.
/* global addToLibrary, Module, HEAPU8 */

addToLibrary({
  hostRead: (game, into, bytes, offset) => Module["host"].read(game, HEAPU8.subarray(into, into + bytes), offset),
  hostDecompress: (frame, bytes, into, room) =>
    Module["host"].decompress(HEAPU8.subarray(frame, frame + bytes), HEAPU8.subarray(into, into + room)),
});
