// The keys that work wherever the focus is.
/** @import { Board } from "./board.js" */

/** @type {Record<string, string | undefined>} */
const steps = { ArrowLeft: "back", ArrowRight: "forward", ",": "back", ".": "forward" };

/**
 * @param {(id: string) => void} press does what the button of that id does
 * @param {() => Board} board
 */
export function offerKeys(press, board) {
  document.addEventListener("pointerdown", () => (board().hasCursor = false));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") board().hasCursor = true;
    const id = steps[event.key];
    const isTyping = document.activeElement?.matches("textarea, input[type=number]");
    if (!id || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    // A radio button or a list would take Left and Right for itself. Up and Down are still theirs.
    event.preventDefault();
    press(id);
  });
}
