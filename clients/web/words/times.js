// Days, times and durations in words.

const DAY_MS = 86_400_000;

export function timeLeft(seconds) {
  if (seconds <= 0) return "Time is up";
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
  return `${clock(seconds)} left`;
}

/** A place in a video. */
export function clock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export function day(seconds) {
  return new Date(seconds * 1000).toLocaleDateString([], { dateStyle: "medium" });
}

export function dayOf(at, now = new Date()) {
  const day = new Date(at * 1000);
  const midnight = (date) => new Date(date).setHours(0, 0, 0, 0);
  const age = Math.round((midnight(now) - midnight(day)) / DAY_MS); // A day may be 23 or 25 hours.
  if (age === 0 || age === 1) return age ? "Yesterday" : "Today";
  const year = day.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString(undefined, {
    weekday: "long",
    day: "numeric",
    month: "long",
    year,
  });
}

export function timeOf(at) {
  return new Date(at * 1000).toLocaleTimeString(undefined, { timeStyle: "short" });
}

export function shortDay(at, now = new Date()) {
  const day = new Date(at * 1000);
  if (day.toDateString() === now.toDateString()) return "Today";
  const year = day.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString(undefined, { day: "numeric", month: "short", year });
}

export function dayAndTime(at) {
  return `${shortDay(at)}, ${timeOf(at)}`;
}

export function duration({ started_at, ended_at }) {
  const seconds = Math.max(1, Math.round(ended_at - started_at));
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
