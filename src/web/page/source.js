// What a source tells the page. A source is the tables in the page's own file, the server, or a site's engine.
// Points and moves go by their names.

/**
 * @typedef {"white" | "black"} Colour
 * @typedef {{white: string[], black: string[], white_in_hand: number, black_in_hand: number, to_move: Colour}} Men
 * @typedef {Men & {white_barred?: string, black_barred?: string}} Position with any step that a side may not take
 * @typedef {Record<string, string>} Start the parameters that set up a position; none for the game's start
 * @typedef {{rules: string, start: Start, moves: string[]}} Question
 * @typedef {{id: string, title: string}} Drill
 *
 * @typedef {object} Value for the side to move, under the rules as they are written
 * @property {"win" | "draw" | "loss" | null} value none if it is undecided, or if the game lacks values
 * @property {number | null} plies
 * @property {boolean} [may_take_longer] whether the plies are a lower bound
 * @property {"win or draw" | "loss or draw"} [undecided]
 *
 * @typedef {object} Move
 * @property {string} move its name
 * @property {string} stem that without the men that it takes
 * @property {string | null} from
 * @property {string | null} to none for a pass, or for a capture that is owed
 * @property {string[]} taken
 *
 * @typedef {object} Prospects what `best` says of a move beside its value
 * @property {string | null} draws_by the rule by which it ends the game at once
 * @property {number} [replies] to a drawing move
 * @property {number} [losing_replies]
 * @property {{risk: number, trap: string | null, trap_plies: number | null}} [estimate] where a line captures
 * @property {number} [plies_to_capture]
 * @property {Value} [without_history] if a draw rule has changed the value
 * @property {string} [drawn_only_by] that rule, if it has made a draw of it
 *
 * @typedef {Move & Value & Prospects} Choice
 *
 * @typedef {object} Task of a puzzle; see report/puzzle_text.h
 * @property {string} text
 * @property {string} stake
 * @property {string} failure
 * @property {string} answer
 * @property {string[][]} lines every right way, with the defence to it
 *
 * @typedef {object} Reason why a move was a mistake; see report/reasons.h
 * @property {string} text
 * @property {string[]} moves from the start to the moment that shows it
 *
 * @typedef {object} Game
 * @property {string} rules the name, with any changes
 * @property {string} arguments the same as a command's
 * @property {boolean} is_changed
 * @property {string} fingerprint
 * @property {string} version
 * @property {string} title
 * @property {string | null} variant Sanmill's name for these rules, if it has them
 * @property {string} how_to_play
 * @property {Record<Colour, number>} men
 * @property {Position} start
 * @property {boolean} captures
 * @property {boolean} has_fen
 * @property {number | null} repetitions
 * @property {number | null} move_limit at the start
 * @property {number | null} endgame_limit the one in force at the end
 * @property {boolean} has_bans
 * @property {{name: string, column: number, row: number}[]} points
 * @property {string[][]} joins
 * @property {string[][]} links those of the joins that are in no line
 * @property {{command: string, cost: string} | null} [unsolved]
 * @property {"values" | "lengths"} [lacks] a site's large game lacks all values until it is downloaded
 *
 * @typedef {object} Standing
 * @property {string[]} played as many of the question's moves as are legal; the last may owe its capture
 * @property {string | null} problem why the next one is not
 * @property {boolean} capture_owed
 * @property {string[]} takeable the men that may be taken now
 * @property {string | null} fen
 * @property {string | null} ending
 * @property {string[]} marked_line the one that has won, or a mill just closed
 * @property {Move | null} last
 * @property {Choice[]} moves best first
 * @property {boolean} slides whether the mover keeps to the drawn lines
 * @property {Colour[]} flying
 * @property {number} times_seen
 * @property {number} clock
 * @property {number} [move_limit] if it is not the game's first
 * @property {number | null} plies_to_capture
 * @property {string[]} notes on what a draw rule has changed, and why a value is undecided
 * @property {Record<string, string | undefined>} refusals see refusals.h
 *
 * @typedef {Position & Value & Standing} Answer
 *
 * @typedef {object} Note what is written beside a move
 * @property {number} line the index of a line that has the move
 * @property {number} ply so many of that line's moves lead up to it and include it; 0 for the start
 * @property {"comment" | "mark" | "preface"} kind a preface opens a variation, and so stands before the move
 * @property {string} text
 *
 * @typedef {object} Opened a game from a text
 * @property {string} rules
 * @property {Start} start
 * @property {Colour} to_move at the start
 * @property {string | null} fen of the start
 * @property {string[][]} lines its own moves, and then each variation from the start
 * @property {Note[]} notes
 * @property {string | null} result if it is over on the board
 * @property {Record<string, string>} tags
 * @property {string[]} remarks
 * @property {string} [error] why its moves stop early. The rest of them is a comment
 *
 * @typedef {object} Finding
 * @property {string} id
 * @property {string} text
 * @property {string} source
 * @property {boolean} is_ours whether it sharpens what the source says
 * @property {string} caveat
 * @property {string} reading "If men slide"
 * @property {string} verdict
 * @property {string} summary
 * @property {string[]} details
 * @property {EvidenceLine[]} lines
 *
 * @typedef {object} EvidenceLine
 * @property {string} title
 * @property {string[]} moves
 * @property {string[]} notes one for each move
 * @property {number} focus so many moves lead to the position that `remark` is about
 * @property {string} remark
 *
 * @typedef {object} Source each call may throw an Error that is meant for the user
 * @property {string[]} levels the last is perfect
 * @property {Game[]} games
 * @property {() => Promise<void>} refresh looks again at which games are solved or downloaded
 * @property {(question: Question) => Promise<Answer>} answer
 * @property {(question: Question) => Promise<Reason | null>} reason for the question's last move
 * @property {(question: Question, level: string) => Promise<string>} reply
 * @property {(rules: string) => Promise<Drill[]>} drills those that have positions
 * @property {(rules: string, drill: string) => Promise<Start | null>} puzzle
 * @property {(question: Question) => Promise<Task | null>} task
 * @property {(rules: string) => Promise<Finding[]>} findings
 * @property {(rules: string, text: string) => Promise<(Opened | {error: string})[]>} read
 */

export {};
