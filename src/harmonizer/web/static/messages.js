// Messages that the server cannot send: those that outlive a page, and why a download failed.
function say(text, tone = "") {
  document.querySelector(".messages.own")?.remove();
  const box = Object.assign(document.createElement("div"), { className: "messages own", role: "alert" });
  box.append(Object.assign(document.createElement("div"), { className: `message ${tone}`, textContent: text }));
  box.onclick = () => box.remove();
  document.body.append(box);
}

if (sessionStorage.said) say(sessionStorage.said);
delete sessionStorage.said;
addEventListener("pagehide", () => location.pathname === "/" && (sessionStorage.jobs = location.search));

// A browser says only "failed", so ask first. It then fetches the file itself, and shows its progress.
document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => null);
  if (response?.ok) {
    response.body.cancel();
    Object.assign(document.createElement("a"), { href: link.href, download: "" }).click();
  } else {
    const why = await response?.json().then(({ detail }) => detail, () => null);
    say(`The download failed. ${why ?? "The server cannot be reached."}`, "bad");
  }
});
