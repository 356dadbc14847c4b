// Only comforts: seeking, and larger screenshots. The report reads without them.

function button(className, label, onclick) {
  const element = Object.assign(document.createElement("button"), { className, onclick });
  element.setAttribute("aria-label", label);
  return element;
}

function markSteps(video) {
  const bar = Object.assign(document.createElement("div"), { className: "markers" });
  const markers = [...document.querySelectorAll("a.seek")].map((link) => {
    const step = link.closest("li");
    const at = Number(link.dataset.at);
    const number = step.querySelector(".number").textContent;
    const title = `${number}: ${step.querySelector("h3 bdi").textContent}`;
    const marker = button("", `Go to step ${title}`, () => (video.currentTime = at));
    marker.title = title;
    marker.textContent = number;
    link.onclick = (event) => {
      event.preventDefault();
      video.currentTime = at;
      video.scrollIntoView({ block: "nearest" });
      video.focus({ preventScroll: true });
    };
    bar.append(marker);
    return { at, marker, step };
  });
  const caption = Object.assign(document.createElement("p"), { className: "caption now" });
  let current;
  video.ontimeupdate = () => {
    const next = markers.findLast(({ at }) => at <= video.currentTime + 0.002);
    if (next === current) return;
    current?.marker.removeAttribute("aria-current");
    current?.step.classList.remove("playing");
    next?.marker.setAttribute("aria-current", "step");
    next?.step.classList.add("playing");
    caption.textContent = next ? `Step ${next.marker.title}` : "";
    current = next;
  };
  video.onerror = () => (caption.textContent = "This browser cannot play the recording (H.264).");
  if (video.error) video.onerror();
  bar.setAttribute("role", "group");
  bar.setAttribute("aria-label", "Steps in the recording");
  video.after(caption, bar);
}

function offerEnlarging() {
  const viewer = document.body.appendChild(document.createElement("dialog"));
  const close = button("close", "Close", null);
  close.textContent = "Close";
  viewer.onclick = () => viewer.close();
  for (const picture of document.querySelectorAll("figure > svg")) {
    const label = picture.getAttribute("aria-label");
    const opener = button("shot", `Enlarge: ${label}`, () => {
      const large = picture.cloneNode(true);
      large.querySelector("image")?.removeAttribute("id");
      viewer.setAttribute("aria-label", label);
      viewer.replaceChildren(large, close);
      viewer.showModal();
    });
    picture.replaceWith(opener);
    opener.append(picture);
  }
}

const video = document.querySelector("video");
if (video) markSteps(video);
offerEnlarging();
