// The dialog where a puzzle is typed or pasted.

import { button, find, make, part, write } from "./dom.js";
import { play } from "./tilegap.js";

/** @import { Game, Position, Refusal, Source } from "./types.js" */

const OPTIONS = /** @type {const} */ (["goal", "size", "skipColumns", "skipLast", "rules"]);

export class Editor {
  #dialog = find("editor", HTMLDialogElement);
  #text = find("editor-text", HTMLTextAreaElement);
  #onRead;
  /** @type {Game} */
  #game = "tiles";

  /** @param {(position: Position) => void} onRead */
  constructor(onRead) {
    this.#onRead = onRead;
    button("editor-close").onclick = () => this.#dialog.close();
    find("editor-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      const options = OPTIONS.map((name) => [name, this.#field(name).value.trim() || undefined]);
      this.load({ game: this.#game, text: this.#text.value, ...Object.fromEntries(options) });
    };
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /**
   * Hands on the puzzle in `source`, or shows it here with what is wrong.
   * @param {Source} source
   */
  load(source) {
    let position;
    try {
      position = play({ ...source, isTyped: true }, []);
    } catch (refusal) {
      return this.open(source, /** @type {Refusal} */ (refusal));
    }
    this.#dialog.close();
    this.#onRead(position);
  }

  /**
   * @param {Source} source
   * @param {Refusal} [refusal]
   */
  open(source, refusal) {
    this.#game = this.#dialog.dataset.game = source.game;
    write("editor-title", source.game === "tiles" ? "Enter a board" : "Enter a deal");
    this.#text.value = source.text;
    this.#text.ariaInvalid = `${Boolean(refusal)}`;
    for (const name of OPTIONS) this.#field(name).value = source[name] ?? "";
    part("editor-error").replaceChildren(...(refusal ? explain(refusal) : []));
    if (!this.isOpen) this.#dialog.showModal();
    this.#text.focus();
    if (!refusal) this.#text.select();
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement | HTMLSelectElement} */ (part(`editor-${name}`));
  }
}

/** @param {Refusal} refusal */
function explain({ message, excerpt }) {
  const cause = make("p", {}, message);
  if (!excerpt) return [cause];
  const [before, fault, after] = excerpt;
  return [cause, make("pre", {}, before, make("mark", {}, fault), after)];
}
