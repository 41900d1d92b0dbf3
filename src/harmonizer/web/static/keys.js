// A box can vanish while someone types in it, if a colleague settles its question. Their next keys are text.
const TYPING_MS = 2000;
let lastTyped = -Infinity;
document.addEventListener("pointerdown", () => (lastTyped = -Infinity), true);

// A key presses the visible control whose `data-key` names it, unless the person is typing.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("input:not([type=checkbox]), textarea, select, .ag-root-wrapper");
  if (isTyping && event.key === "Escape" && !event.target.closest(".ag-root-wrapper")) event.target.blur();
  const isStillTyping = !isTyping && event.timeStamp - lastTyped < TYPING_MS;
  const isText = event.key.length === 1 || ["Backspace", "Shift"].includes(event.key);
  if (isTyping || isStillTyping) lastTyped = isText ? event.timeStamp : -Infinity;
  if (isTyping || isStillTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  // A held key must not answer questions that nobody has read.
  if (event.repeat && !"jk".includes(event.key)) return;
  const scope = document.querySelector(".modal") ?? document;
  const controls = scope.querySelectorAll(`[data-key="${CSS.escape(event.key)}"]`);
  const control = [...controls].find((each) => each.checkVisibility());
  if (!control) return;
  event.preventDefault();
  control.matches("input") ? control.focus() : control.click();
});

// Likewise, the second half of a double click must not land on the next question.
document.addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest(".question button, .once") && event.stopPropagation(),
  true,
);
