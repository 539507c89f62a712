// The class server's pages work without this. It signs in by a link, and keeps a page's live parts up to date.

const [BUSY_MS, IDLE_MS] = [1000, 10_000];

function signIn() {
  const [form, field] = [document.querySelector("#join"), document.querySelector("#join input")];
  if (!(form instanceof HTMLFormElement && field instanceof HTMLInputElement && location.hash)) return;
  field.value = location.hash;
  // The token stays out of the address bar and of the back button's list.
  history.replaceState(null, "", location.pathname);
  form.submit();
}

const parts = [...document.querySelectorAll("[data-live]")];
/** Each part as the server last sent it. One that is the same stays as its reader has left it. */
const sent = parts.map((part) => part.cloneNode(true));

/** @returns {Promise<Document | null>} */
const fetchPage = () =>
  new Promise((resolve) => {
    // Unlike `fetch`, this parses a page without a string of markup ever being in this script's hands.
    const request = Object.assign(new XMLHttpRequest(), { responseType: "document", timeout: IDLE_MS });
    request.onloadend = () => resolve(request.status === 200 ? request.responseXML : null);
    request.open("GET", location.href);
    request.send();
  });

async function keepUp() {
  for (;;) {
    const isBusy = parts.some((part) => part.hasAttribute("data-busy"));
    await new Promise((wake) => setTimeout(wake, isBusy ? BUSY_MS : IDLE_MS));
    const page = document.hidden ? null : await fetchPage();
    parts.forEach((part, index) => {
      const fresh = page?.getElementById(part.id);
      const isInUse = part.contains(document.activeElement) && !part.hasAttribute("data-busy");
      if (!fresh || isInUse || fresh.isEqualNode(sent[index])) return;
      sent[index] = fresh.cloneNode(true);
      part.replaceWith((parts[index] = fresh));
    });
  }
}

signIn();
addEventListener("hashchange", signIn);
if (parts.length > 0) keepUp();
