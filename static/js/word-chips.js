// The words of a sentence. Each opens its other candidates, and can be swapped or removed.

export class WordChips {
  #chosen = new WeakMap();

  constructor(list, onChange) {
    Object.assign(this, { list, onChange });
  }

  get signs() {
    return [...this.list.children].map((chip) => this.#chosen.get(chip).id);
  }

  add(candidates) {
    const chip = document.getElementById("chip").content.firstElementChild.cloneNode(true);
    chip.querySelector("[data-remove]").addEventListener("click", () => {
      const neighbour = chip.nextElementSibling ?? chip.previousElementSibling;
      chip.remove();
      (neighbour?.querySelector("summary") ?? document.querySelector("#settings select")).focus();
      this.onChange();
    });
    this.list.append(chip);
    this.#choose(chip, candidates, candidates[0]);
  }

  clear() {
    this.list.replaceChildren();
    this.onChange();
  }

  #choose(chip, candidates, chosen) {
    const wordOf = (sign) => sign.translations[0] ?? sign.gloss;
    const summary = chip.querySelector("summary");
    this.#chosen.set(chip, chosen);
    summary.textContent = wordOf(chosen);
    chip.querySelector("a").href = chosen.url;
    const others = candidates
      .filter((each) => each !== chosen)
      .map((other) => {
        const button = Object.assign(document.createElement("button"), {
          className: "button",
          textContent: wordOf(other),
        });
        button.addEventListener("click", () => {
          this.#choose(chip, candidates, other);
          summary.parentElement.open = false;
          summary.focus();
        });
        return button;
      });
    chip.querySelector(".chips").replaceChildren(...others);
    this.onChange();
  }
}
