// The keys that work wherever the focus is.
import { byId } from "./dom.js";
/** @import { Board } from "./board.js" */

/** @type {Record<string, string | undefined>} */
const steps = { ArrowLeft: "back", ArrowRight: "forward", ",": "back", ".": "forward" };

/**
 * @param {(id: string) => void} press does what the button of that id does
 * @param {() => Board} board
 */
export function offerKeys(press, board) {
  document.addEventListener("pointerdown", () => (board().hasCursor = false));
  // Whoever picks a mode with the pointer wants the arrows for the game next.
  byId("mode").addEventListener("click", ({ detail }) => detail > 0 && board().focus(null));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") board().hasCursor = true;
    const id = steps[event.key];
    const focused = document.activeElement;
    const isTyping = focused?.matches("textarea, input[type=number], input[type=text]");
    const isInRow = event.key.startsWith("Arrow") && focused?.matches(".segments input");
    if (!id || isTyping || isInRow || event.altKey || event.ctrlKey || event.metaKey) return;
    // A list that runs downwards would take Left and Right for itself. Up and Down are still its own.
    event.preventDefault();
    press(id);
  });
}
