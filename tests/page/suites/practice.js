// Puzzles: the task, a wrong move, a right one, and the answer.
import assert from "node:assert/strict";
import { test } from "node:test";

import { morris, phone } from "../support.js";

/** The first that the program finds, as a link, with its right move and a wrong one. */
function puzzleOf(value) {
  const options = ["--grade", "easy", "--value", value, "--sample", "1", "--all-moves"];
  const [row] = JSON.parse(morris("export", "table", "three", ...options, "--format", "json")).positions;
  const { white, black, white_in_hand, black_in_hand, to_move, task, move_values } = row;
  const fields = { rules: "three", white, black, white_in_hand, black_in_hand, to_move, practise: `${value}-easy` };
  return { link: `#${new URLSearchParams(fields)}`, task, right: move_values[0].move, wrong: move_values[1].move };
}

export function practiceSuite(user, open) {
  test("a puzzle states its task, blames the user's own mistake, and is solved", async (t) => {
    const { link, task, right, wrong } = puzzleOf("win");
    await open(t, link, phone);
    assert.equal(`${await user.text("#status")}.`, task);
    await user.play(wrong);
    await user.wait();
    assert.deepEqual([await user.text("#status"), await user.record()], [`${wrong} is not right`, wrong]);
    await user.choose("explore");
    await user.press("Best move");
    await user.choose("practise");
    assert.equal(await user.text("#status"), `${wrong} is not right`);
    await user.press("Take back");
    await user.play(right);
    await user.sees("#report", /Right so far\s*Your move/);
    await user.press("Hint");
    await user.click("#choices button");
    assert.equal(await user.text("#status"), "Solved");
    assert.match(await user.text("#games"), /^A puzzle, solved/);
  });

  test("a defence says what is at stake, and its answer can be shown", async (t) => {
    const { link, task, right } = puzzleOf("draw");
    await open(t, link);
    assert.equal(`${await user.text("#status")}. ${await user.text("#detail")}`, task);
    await user.press("Answer");
    assert.match(await user.text("#detail"), new RegExp(`^Play ${right}.*The natural \\S+ fails to`));
    assert.match(await user.label(right), /just played/);
    assert.ok(await user.page.locator("#games").isHidden());
    await user.press("Take back");
    await user.play(right);
    assert.equal(await user.text("#status"), "Solved");
  });

  test("each grade has its distance, and Alfonso's game has puzzles too", async (t) => {
    await open(t, "#rules=three&practise=win-medium");
    assert.match(await user.text("#status"), /win in three moves \(5 plies\)$/);
    await user.select("#drill", "win-hard");
    assert.match(await user.text("#status"), /win in four moves \(7 plies\)$/);
    await user.choose("alquerque");
    assert.match(await user.hash(), /^#rules=alquerque&.*practise=draw-easy$/);
    assert.equal(await user.text("#detail"), "Every move but one loses at once.");
  });

  test("a linked position that is no puzzle is played out", async (t) => {
    await open(t, "#rules=three&white=b1&white_in_hand=2&black_in_hand=3&to_move=black&practise=win&clock=1");
    assert.equal(await user.text("#status"), "Black to move and win");
    await user.play("a1");
    assert.match(await user.text("#report"), /a1 is not right.*With best play: a draw/s);
    await user.press("Take back");
    await user.play("b2");
    await user.sees("#report", /You are still winning\s*Your move/);
  });
}
