// A long page comes as its new lines, among ranges of the last page's. See web/edits.py.

export function editedLines(lines, page) {
  if (typeof page === "string") return page.split("\n");
  return page.flatMap((part) => (typeof part === "string" ? part : lines.slice(...part)));
}
