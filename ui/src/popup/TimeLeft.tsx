import { useEffect, useState } from "react";
import { countdown } from "../text/time";

export function TimeLeft({ until }: { until: string }) {
  const [now, setNow] = useState(Date.now);

  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);

  return (
    <span role="timer" title="Unanswered, the request expires and nothing runs">
      {countdown(until, now)} left
    </span>
  );
}
