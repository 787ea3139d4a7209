// The page is complete as axfp writes it. This switches between its plots, and sorts its tables.

for (const figure of document.querySelectorAll("figure")) {
  const menus = [...figure.querySelectorAll("select")];
  const views = [...figure.querySelectorAll("[data-picks]")];
  const shown = () => views.find((view) => !view.hidden);
  const link = figure.querySelector("a");

  figure.addEventListener("change", () => {
    const picks = menus.map((menu) => menu.selectedIndex).join();
    for (const view of views) view.hidden = view.dataset.picks !== picks;
    link.hidden = !shown();
    figure.querySelector("p").hidden = !link.hidden;
  });
  // From the page itself, which may have been sent without its folder.
  link.addEventListener("click", () => {
    const markup = new XMLSerializer().serializeToString(shown().firstElementChild);
    link.download = shown().dataset.file;
    link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(markup)}`;
  });
}

/** A click on a heading sorts by its column, and another reverses that. Gaps go last. */
function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");

  const valueIn = (row) => {
    const cell = row.cells[heading.cellIndex];
    if (heading.classList.contains("text")) return cell.textContent || null;
    return "number" in cell.dataset ? Number(cell.dataset.number) : null;
  };
  const order = (a, b) => (a === null || b === null ? (a === null) - (b === null) : sign * ((a > b) - (a < b)));
  const body = heading.closest("table").tBodies[0];
  body.append(...[...body.rows].sort((a, b) => order(valueIn(a), valueIn(b))));
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
