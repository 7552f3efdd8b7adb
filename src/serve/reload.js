// Polls, because a browser holds at most six connections to a server: with one held open by each
// tab, the seventh tab would never load.
(async (shown) => {
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  for (;;) {
    await pause(50);
    try {
      const answer = await fetch(location.pathname, { method: "HEAD", cache: "no-store" });
      const current = answer.headers.get("ETag");
      if (current && current !== shown) return location.reload();
    } catch {
      await pause(1000); // The server has stopped, and may come back.
    }
  }
})(document.currentScript.dataset.etag);
