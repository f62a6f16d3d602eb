// Added to each page of the preview: shows a failed build's error, and reloads after the next build.
const { version, error } = JSON.parse(document.getElementById("bs-state").textContent);
if (error) {
  const box = document.body.appendChild(document.createElement("pre"));
  box.id = "bs-error";
  box.role = "alert";
  box.textContent = `The last edit was not built.\n\n${error}`;
  box.style = `position:fixed;inset:auto 0 0;z-index:99;margin:0;padding:16px;max-height:60vh;
    overflow:auto;white-space:pre-wrap;font:14px monospace;background:#7a1111;color:#fff`;
}

// Hidden tabs do not wait, or a few of them would use up the browser's connections.
async function watch() {
  const asked = !document.hidden && fetch(`/.ballotscore/poll?${version}`);
  const now = asked && (await asked.then((reply) => reply.text()).catch(() => null));
  if (now && now !== version) location.reload();
  else setTimeout(watch, now ? 0 : 300);
}
watch();
