"""The tap board's protocol, with no I/O: bytes in, samples on the holder's clock out."""
