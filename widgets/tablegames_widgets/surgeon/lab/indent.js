// Enter keeps a line's indent, and adds one after a colon. Tab still leaves the box.

document.addEventListener("beforeinput", (event) => {
  const box = event.target;
  if (event.defaultPrevented || event.inputType !== "insertLineBreak") return;
  if (!box.matches("textarea[data-indents]")) return;
  const line = box.value.slice(0, box.selectionStart).split("\n").pop();
  const indent = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? "    " : "");
  // Unlike setRangeText, this keeps Ctrl+Z working.
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
});
