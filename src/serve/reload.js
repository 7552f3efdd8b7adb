// Reloads the page when it changes, and puts the author back where they were.
(() => {
  const shown = document.currentScript.dataset.tag;
  const key = `report:${location.pathname}`;
  // An error stands in for the page, whose place is kept until it is mended.
  const isNotice = "notice" in document.body.dataset;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const folds = () => all("details:not(.unread *)");
  const steps = () => all("input[type=radio]");
  const blocks = () => all(":is(h1, h2, h3, h4, p, li, pre, figure, table):not(.unread *, [popover] *)");
  const opening = (element) => element.textContent.slice(0, 500);
  const top = (element) => element.getBoundingClientRect().top;

  function remember() {
    const inView = blocks().filter((block) => top(block) > 0 && top(block) < innerHeight);
    const place = {
      y: scrollY,
      // Text above may grow or shrink, so the place goes by what is in view.
      marks: inView.map((block) => [opening(block), top(block)]),
      folds: folds().map((fold) => [opening(fold), fold.open]),
      steps: steps().flatMap((step) => (step.checked ? [step.id] : [])),
    };
    sessionStorage.setItem(key, JSON.stringify(place));
  }

  function restore(place) {
    const byText = new Map(place.folds);
    const areTheSame = place.folds.length === folds().length;
    folds().forEach((fold, index) => {
      fold.open = areTheSame ? place.folds[index][1] : (byText.get(opening(fold)) ?? fold.open);
    });
    steps().forEach((step) => place.steps.includes(step.id) && (step.checked = true));
    scrollTo(0, place.y);
    const texts = blocks().map((block) => [opening(block), block]);
    for (const [text, was] of place.y > 0 ? place.marks : []) {
      const found = texts.filter(([other]) => other === text);
      if (found.length === 1) return scrollBy(0, top(found[0][1]) - was);
    }
  }

  const place = JSON.parse(sessionStorage.getItem(key));
  if (place && !isNotice) {
    sessionStorage.removeItem(key);
    restore(place);
    // Pictures and the address's #fragment can still move the page until it has loaded.
    addEventListener("load", () => {
      restore(place);
      setTimeout(() => (history.scrollRestoration = "auto"));
    });
  }

  function reload() {
    if (!isNotice) remember();
    history.scrollRestoration = "manual";
    location.reload();
  }

  // The server sends this page's tag, at once and whenever it changes.
  (function listen() {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}`);
    socket.onmessage = ({ data }) => data === shown || reload();
    // The server has stopped, and may come back.
    socket.onclose = () => setTimeout(listen, 1000);
  })();
})();
