const showTarget = (isShown: boolean) => document.body.classList.toggle("dropping", isShown);

/** Makes the whole page a place to drop a file, and shows that while one is dragged over it. */
export function onFileDrop(open: (file: File) => void): void {
  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showTarget(true);
  });
  // It fires for each element that the pointer leaves, and has no related target only at the window's edge.
  window.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) showTarget(false);
  });
  window.addEventListener("drop", (event) => {
    showTarget(false);
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    open(file);
  });
}
