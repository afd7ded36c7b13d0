// Remembers what is typed beside each answer, and saves it as a file for `grade --marks`.
// A mark is stored under its answer's hash, so it never passes to code that has changed.
const forms = [...document.querySelectorAll("main form")];
const save = document.getElementById("save");

const storageKey = (field) => [location.pathname, field.form.dataset.answer, field.name].join(" ");
const rowOf = (form) => form.closest("section").dataset.row;

function remember(field) {
  try {
    localStorage.setItem(storageKey(field), field.value);
  } catch {
    onbeforeunload = (event) => event.preventDefault(); // storage is off, so ask before leaving
  }
}

function recall(field) {
  try {
    field.value = localStorage.getItem(storageKey(field)) ?? "";
  } catch {}
}

function markIn(form) {
  const text = form.mark.value.trim().replace(",", ".");
  const isValid = /^(\d+\.?\d*|\.\d+)?$/.test(text) && Number(text) <= Number(form.dataset.most);
  form.mark.setCustomValidity(isValid ? "" : `Type a number from 0 to ${form.dataset.most}.`);
  return isValid ? text : "";
}

function studentsOf(form) {
  return [...form.closest("article").querySelectorAll(".who a:not(.done, .recheck)")];
}

function showProgress(changed) {
  for (const form of changed) {
    const isMarked = markIn(form) !== "";
    studentsOf(form).forEach((link) => link.classList.toggle("pending", isMarked));
  }
  sections.forEach((section, place) => {
    const count = links[place].querySelector("output");
    if (count) count.value = section.querySelectorAll(".who :is(.done, .pending)").length;
  });
}

function marksAsCsv() {
  const columns = new Set(["student", "comment"]);
  const students = new Map();
  for (const form of forms) {
    const [mark, comment, column] = [markIn(form), form.comment.value.trim(), `manual_${rowOf(form)}`];
    for (const link of mark || comment ? studentsOf(form) : []) {
      const name = link.firstChild.textContent;
      const cells = students.get(name) ?? { student: name, comment: "" };
      cells[column] = mark;
      if (comment) cells.comment += `${rowOf(form)}: ${comment}\n`;
      columns.add(column);
      students.set(name, cells);
    }
  }
  const rows = [...students.values()].map((cells) => [...columns].map((title) => cells[title] ?? ""));
  // The apostrophe keeps a spreadsheet from taking a name for a formula.
  const quoted = (cell) => `"${cell.trim().replace(/^'*[=+\-@]./, "'$&").replaceAll('"', '""')}"`;
  return [[...columns], ...rows].map((row) => row.map(quoted).join(",")).join("\r\n");
}

function download() {
  const faulty = forms.find((form) => !form.checkValidity());
  if (faulty) {
    alert(`A mark in ${rowOf(faulty)} is wrong: ${faulty.mark.value}. ${faulty.mark.validationMessage}`);
    return;
  }
  const file = new Blob(["\ufeff", marksAsCsv()], { type: "text/csv" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "marks.csv" }).click();
}

for (const form of forms) {
  [form.mark, form.comment].forEach(recall);
  form.addEventListener("input", (event) => {
    remember(event.target);
    showProgress([form]);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const mark = moveAnswer(1)?.querySelector("input");
    mark?.focus({ preventScroll: true });
    mark?.select();
  });
}
save?.addEventListener("click", download);
showProgress(forms);
