"""Models of when bytes reach the holder. Each turns a sending time into an arrival time."""


def prompt(random):
    return lambda sent_us: sent_us + random.uniform(100, 1500)


def ftdi_timer(random):
    """An FTDI chip that refused low latency, and empties every 16 ms."""
    phase_us = random.uniform(0, 16_000)
    return lambda sent_us: sent_us + (phase_us - sent_us) % 16_000 + random.uniform(100, 1000)


def busy_loop(random):
    """Delays of 3 ms on average, and a stall of up to 150 ms about once a second."""
    return lambda sent_us: (
        sent_us
        + 100
        + random.expovariate(1 / 3000)
        + (random.uniform(0, 150_000) if random.random() < 0.02 else 0)
    )


MODELS = [prompt, ftdi_timer, busy_loop]
