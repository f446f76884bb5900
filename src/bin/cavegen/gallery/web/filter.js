// Shows only the maps of the chosen kind and style. The address keeps the choice.
const form = /** @type {HTMLFormElement} */ (document.querySelector(".filters"));
const cards = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".cards [data-kind]")]);
const inputs = [...form.querySelectorAll("input")];

/** @returns {[string, string][]} */
const chosen = () => inputs.filter((input) => input.checked && input.value).map((input) => [input.name, input.value]);

function filter() {
  for (const card of cards) {
    card.hidden = chosen().some(([name, value]) => card.dataset[name] !== value);
  }
  const shown = cards.filter((card) => !card.hidden).length;
  const count = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  count.value = shown ? `${shown} of ${cards.length} maps` : "No map has both this kind and this style";
}

const kept = new URLSearchParams(location.hash.slice(1));
for (const input of inputs.filter((input) => kept.get(input.name) === input.value)) {
  input.checked = true;
}
form.addEventListener("change", () => {
  filter();
  history.replaceState(null, "", `#${new URLSearchParams(chosen())}`);
});
form.hidden = cards.length === 0;
filter();
