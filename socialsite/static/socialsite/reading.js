// Reports the time for which a community's page was visible, whenever it stops being so.
(() => {
  const LEAST_SECONDS = 5;
  const MOST_SECONDS = 600;
  const { url } = document.currentScript.dataset;
  let since = null;
  let unsent = 0;

  function resume() {
    if (document.visibilityState === "visible") since ??= performance.now();
  }

  function report() {
    if (since !== null) unsent += (performance.now() - since) / 1000;
    since = null;
    if (unsent < LEAST_SECONDS) return;
    const seconds = Math.min(Math.round(unsent), MOST_SECONDS);
    const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
    if (navigator.sendBeacon(url, new URLSearchParams({ seconds, csrfmiddlewaretoken }))) unsent = 0;
  }

  document.addEventListener("visibilitychange", () => {
    report();
    resume();
  });
  addEventListener("pagehide", report);
  addEventListener("pageshow", resume);
  resume();
})();
