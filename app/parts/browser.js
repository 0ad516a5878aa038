// Streamlit has no way to change the page and its query as one step of the browser's history, and a plain link
// would load the whole app again. It does follow Back and Forward, so a link poses as one of those.
if (!window.coupdate) {
  const main = () => document.querySelector('[data-testid="stMain"]');
  const done = new Set();

  window.coupdate = {
    visit(address, keepsScroll) {
      if (address !== location.pathname + location.search) history.pushState({}, "", address);
      dispatchEvent(new PopStateEvent("popstate"));
      if (!keepsScroll) main().scrollTo(0, 0);
    },
    // Streamlit may draw an element again, and then its script runs again.
    once(token, action) {
      if (!done.has(token)) action();
      done.add(token);
    },
    // A panel grows as its table and chart arrive. It is kept in view until the user does anything else.
    reveal(selector) {
      const panel = document.querySelector(selector);
      const growth = new ResizeObserver(() => panel.scrollIntoView({ block: "nearest" }));
      growth.observe(panel);
      for (const event of ["wheel", "pointerdown", "keydown", "touchstart", "popstate"]) {
        addEventListener(event, () => growth.disconnect(), { once: true, capture: true });
      }
    },
  };

  document.addEventListener("click", (click) => {
    const link = click.target.closest(".own a");
    if (link && !(click.ctrlKey || click.metaKey || click.shiftKey || click.altKey)) {
      click.preventDefault();
      window.coupdate.visit(link.getAttribute("href"), link.classList.contains("stays"));
    }
  });
}
