// Show index.html's notice in a browser that is too old for the app. Any browser can run this.
addEventListener("DOMContentLoaded", function () {
  const css = "CSS" in window && CSS.supports("(height: 1svh) and (translate: 0)");
  const notice = document.getElementById("old-browser");
  if (notice) notice.hidden = css && "HTMLDialogElement" in window && "findLast" in [];
});
