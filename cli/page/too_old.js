// Tells the user if the browser is too old for the page. This is not a module, and uses only syntax that old browsers
// read.
addEventListener("DOMContentLoaded", () => {
  const hasImportMaps = typeof HTMLScriptElement.supports === "function" && HTMLScriptElement.supports("importmap");
  if (hasImportMaps && document.documentElement.hasAttribute("data-modules")) return;
  const notice = document.body.appendChild(document.createElement("p"));
  notice.id = "too-old";
  notice.setAttribute("role", "alert");
  notice.textContent =
    "This browser is too old for this page. Update it, or open the link on another device. " +
    "An iPhone or iPad needs iOS 16.4 or later, and a Mac needs Safari 16.4.";
  document.body.classList.add("too-old");
});
