// The server sends this page's tag, at once and whenever it changes.
(function listen(shown) {
  const socket = new WebSocket(`ws://${location.host}${location.pathname}`);
  socket.onmessage = ({ data }) => data === shown || location.reload();
  // The server has stopped, and may come back.
  socket.onclose = () => setTimeout(listen, 1000, shown);
})(document.currentScript.dataset.tag);
