// Notes the time of the latest input, and of each frame that shows a new picture inside `root`.
root => {
  const watch = (window.watch = { input: 0, frames: [] });
  const picture = () => root.querySelector(".sl-picture svg, .jp-RenderedImage img");
  // A message posted from an animation frame arrives once that frame has been painted.
  const painted = () => new Promise(resolve => requestAnimationFrame(frame => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => resolve(frame);
    channel.port2.postMessage(null);
  }));

  // A slider answers the press, and anything else the release.
  const onSlider = event => event.target.closest(".noUi-target") !== null;
  const note = event => (watch.input = event.timeStamp);
  root.addEventListener("pointerdown", event => onSlider(event) && note(event), true);
  root.addEventListener("click", event => onSlider(event) || note(event), true);
  root.addEventListener("change", event => event.target.matches("select") && note(event), true);

  let latest = picture(), latestFrame;
  new MutationObserver(async () => {
    const shown = picture();
    if (!shown || shown === latest) return;
    latest = shown;
    await shown.decode?.();
    const frame = await painted();
    if (frame !== latestFrame) watch.frames.push(performance.now());
    latestFrame = frame;
    watch.wake?.();
  }).observe(root, { childList: true, subtree: true });

  // The page keeps the pace. Playwright's mouse waits for a busy page, as a hand does not.
  watch.drag = async (path, clientY, perSecond) => {
    const began = performance.now();
    await Promise.all(path.map((clientX, i) => new Promise(resolve => setTimeout(() => {
      const where = { clientX, clientY, buttons: 1, bubbles: true };
      resolve(root.dispatchEvent(new MouseEvent("mousemove", where)));
    }, (1000 * i) / perSecond))));
    return began;
  };

  // Seconds from the input to its picture, or null if none comes.
  watch.delay = () => new Promise(resolve => {
    watch.wake = () => watch.frames.length && resolve((watch.frames[0] - watch.input) / 1000);
    watch.wake();
    setTimeout(resolve, 3000, null);
  });
}
