"""Line mode. It only appends lines, so it suits screen readers and pipes."""
