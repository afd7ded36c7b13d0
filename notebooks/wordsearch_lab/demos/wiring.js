// What ipywidgets lacks: keys that stay with their control, clicks on a picture, names for sliders,
// and a text that is read aloud.

function wire(model, el, demo) {
  // JupyterLab would take an arrow in a menu to mean "next cell", and D, D to mean "delete this
  // one". Shift+Enter, Escape and shortcuts such as Ctrl+S remain its own.
  demo.addEventListener("keydown", (event) => {
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    const leaves = event.key === "Escape" || (event.key === "Enter" && event.shiftKey);
    if (!isCommand && !leaves) event.stopPropagation();
  });

  // A slider's own End key goes to the maximum that it first had, not to that of a new recording.
  const goToEnd = (event) => {
    const slider = event.target.closest(".noUi-target")?.noUiSlider;
    if (event.key !== "End" || !slider) return;
    event.preventDefault();
    event.stopPropagation();
    slider.set(slider.options.range.max);
  };
  demo.addEventListener("keydown", goToEnd, { capture: true });

  demo.addEventListener("click", (event) => {
    const svg = event.target.closest(".ws-picture svg");
    if (!svg) return;
    const onScreen = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = onScreen.matrixTransform(svg.getScreenCTM().inverse());
    model.send({ x, y });
  });

  const refresh = () => {
    for (const handle of demo.querySelectorAll(".noUi-handle:not([aria-label])")) {
      const label = handle.closest(".widget-slider").querySelector("label");
      handle.setAttribute("aria-label", label.textContent);
    }
    const text = demo.querySelector(".ws-text")?.textContent ?? "";
    if (el.textContent !== text) el.textContent = text;
  };
  new MutationObserver(refresh).observe(demo, { childList: true, subtree: true });
  refresh();
  el.dataset.ready = "";
}

function render({ model, el }) {
  el.className += " ws-spoken";
  el.setAttribute("role", "status");
  // A view is rendered before it is put inside its parent.
  const waiting = setInterval(() => {
    const demo = el.closest(".ws-demo");
    if (!demo) return;
    clearInterval(waiting);
    wire(model, el, demo);
  }, 30);
  return () => clearInterval(waiting);
}

export default { render };
