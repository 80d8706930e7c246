// The picker of forms works as plain radio buttons. This keeps each summary in step with its choice.

for (const question of document.querySelectorAll(".picker details")) {
  const [picture, caption] = ["summary svg", "summary small"].map((part) => question.querySelector(part));
  question.addEventListener("change", ({ target }) => {
    const chosen = target.parentElement.querySelector("use");
    if (chosen) picture.firstElementChild.setAttribute("href", chosen.getAttribute("href"));
    picture.classList.toggle("unset", !chosen);
    caption.textContent = target.parentElement.textContent;
  });
  // Arrow keys choose too, and must leave it open. Their click has no count.
  question.addEventListener("click", ({ target, detail }) => {
    if (detail && target.closest(".options label")) setTimeout(close);
  });
  question.addEventListener("keydown", (event) => {
    if (!["Enter", "Escape"].includes(event.key) || !event.target.matches("input")) return;
    event.preventDefault();
    close();
  });

  function close() {
    question.open = false;
    question.firstElementChild.focus({ preventScroll: true });
  }
}

// The choices as a query string. They also go into the page's address, so that it can be shared.
export function shareChoices(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value)).toString();
  history.replaceState(history.state, "", query ? `?${query}` : location.pathname);
  return query;
}
