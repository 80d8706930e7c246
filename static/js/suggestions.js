// Turns the word box into a combobox that suggests entries.

const MOST = 7;
const PAUSE_MS = 120;

export function suggestWords(form) {
  const input = form.querySelector("input");
  const list = form.querySelector("[role=listbox]");
  let chosen = -1;
  let typing;
  let request;

  function choose(place) {
    chosen = place;
    [...list.children].forEach((option, each) => {
      option.setAttribute("aria-selected", each === place);
    });
    input.setAttribute("aria-activedescendant", list.children[place]?.id ?? "");
  }

  function show(signs) {
    list.replaceChildren(
      ...signs.slice(0, MOST).map((sign, place) => {
        const option = document.createElement("li");
        option.id = `suggestion-${place}`;
        option.setAttribute("role", "option");
        option.dataset.url = sign.url;
        option.textContent = sign.translations.slice(0, 4).join(", ") || sign.gloss;
        return option;
      }),
    );
    list.hidden = signs.length === 0;
    input.setAttribute("aria-expanded", !list.hidden);
    choose(-1);
  }

  function cancel() {
    clearTimeout(typing);
    request?.abort();
  }

  function close() {
    cancel();
    show([]);
  }

  async function ask() {
    request = new AbortController();
    const address = `${form.dataset.suggestions}&q=${encodeURIComponent(input.value)}`;
    try {
      const response = await fetch(address, { signal: request.signal });
      show(response.ok ? (await response.json()).results : []);
    } catch {
      // The form still works without suggestions.
    }
  }

  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);
  close();

  input.addEventListener("input", () => {
    cancel();
    choose(-1);
    if (input.value.trim()) typing = setTimeout(ask, PAUSE_MS);
    else close();
  });
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    const count = list.children.length;
    if (event.key === "ArrowDown") choose((chosen + 1) % count);
    else if (event.key === "ArrowUp") choose((Math.max(chosen, 0) + count - 1) % count);
    else if (event.key === "Escape") close();
    else if (event.key === "Enter" && chosen >= 0) location.assign(list.children[chosen].dataset.url);
    else return;
    event.preventDefault();
  });
  // Keeps the focus in the box, whose blur would remove the option before its click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => {
    if (target.dataset.url) location.assign(target.dataset.url);
  });
}
