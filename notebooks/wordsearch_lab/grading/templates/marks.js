// Remembers what is typed beside each answer, and saves it as a file for `grade --marks`.
// One form moves from answer to answer: thousands of fields would make the page crawl.
const form = document.querySelector("form");
const typed = new Map([...document.querySelectorAll("article[data-key]")].map((a) => [a, recall(a)]));

// The key is the answer's hash, so a mark never passes to code that has changed.
function storageKey(answer) {
  return `${location.pathname} ${answer.parentNode.id} ${answer.dataset.key}`;
}

function recall(answer) {
  const blank = { mark: "", comment: "" };
  try {
    return JSON.parse(localStorage.getItem(storageKey(answer))) ?? blank;
  } catch {
    return blank;
  }
}

function remember(answer) {
  try {
    localStorage.setItem(storageKey(answer), JSON.stringify(typed.get(answer)));
  } catch {
    onbeforeunload = (event) => event.preventDefault(); // storage is off, so ask before leaving
  }
}

function moveFormTo(answer) {
  if (!typed.has(answer) || answer.contains(form)) return;
  answer.querySelector("h3").after(form);
  form.hidden = false;
  form.mark.value = typed.get(answer).mark;
  form.comment.value = typed.get(answer).comment;
  form.mark.setCustomValidity("");
  form.querySelector("span").textContent = answer.parentNode.dataset.most;
}

function readForm() {
  const answer = form.closest("article");
  const { most } = answer.parentNode.dataset;
  const mark = form.mark.value.trim().replace(",", ".");
  const isValid = /^(\d+\.?\d*|\.\d+)?$/.test(mark) && Number(mark) <= Number(most);
  form.mark.setCustomValidity(isValid ? "" : `Type a number from 0 to ${most}.`);
  typed.set(answer, { mark: isValid ? mark : "", comment: form.comment.value.trim() });
  remember(answer);
  showTyped(answer);
  showCount(answer.parentNode);
}

function unmarkedIn(answer) {
  return answer.querySelectorAll(".who a:not(.done, .recheck)");
}

function showTyped(answer) {
  const { mark, comment } = typed.get(answer);
  const label = mark ? `Mark ${mark} / ${answer.parentNode.dataset.most}` : "Click to mark";
  answer.querySelector(".given").textContent = comment ? `${label} · ${comment}` : label;
  unmarkedIn(answer).forEach((link) => link.classList.toggle("pending", mark !== ""));
}

function showCount(section) {
  const count = links[sections.indexOf(section)].querySelector("small span");
  if (count) count.textContent = section.querySelectorAll(".done, .pending").length;
}

function marksAsCsv() {
  const columns = new Set(["student", "comment"]);
  const students = new Map();
  for (const [answer, { mark, comment }] of typed) {
    const { row } = answer.parentNode.dataset;
    for (const link of mark || comment ? unmarkedIn(answer) : []) {
      const name = link.firstChild.textContent;
      const cells = students.get(name) ?? { student: name, comment: "" };
      cells[`manual_${row}`] = mark;
      if (comment) cells.comment += `${row}: ${comment}\n`;
      columns.add(`manual_${row}`);
      students.set(name, cells);
    }
  }
  const rows = [...students.values()].map((cells) => [...columns].map((title) => cells[title] ?? ""));
  // The apostrophe keeps a spreadsheet from taking a name for a formula.
  const quoted = (cell) => `"${cell.trim().replace(/^'*[=+\-@]./, "'$&").replaceAll('"', '""')}"`;
  return [[...columns], ...rows].map((row) => row.map(quoted).join(",")).join("\r\n");
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(["\ufeff", marksAsCsv()], { type: "text/csv" }));
  link.download = "marks.csv";
  link.click();
}

function markNext(event) {
  event.preventDefault();
  if (moveAnswer(1)?.contains(form)) {
    form.mark.focus({ preventScroll: true });
    form.mark.select();
  }
}

addEventListener("focusin", (event) => moveFormTo(event.target.closest("article")));
addEventListener("mousedown", (event) => {
  if (!event.target.matches(".given")) return;
  event.preventDefault(); // or the answer would take the focus from the field
  moveFormTo(event.target.closest("article"));
  form.mark.focus();
});
form.addEventListener("input", readForm);
form.addEventListener("submit", markNext);
document.getElementById("save").addEventListener("click", download);
[...typed.keys()].forEach(showTyped);
sections.forEach(showCount);
