/* The tap board: an ATmega328P at 16 MHz that samples eight piezos and sends what moves.
 * It decides nothing about taps and never listens. docs/tap-board.md gives the protocol. */

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/wdt.h>
#include <stdbool.h>
#include <stdint.h>
#include <util/atomic.h>
#include <util/crc16.h>

#ifndef BAUD
#define BAUD 1000000UL
#endif

enum {
    VERSION = 1,
    CHANNELS = 8,
    RATE_HZ = 4000,       /* a tick is one reading of every channel */
    BLOCK_TICKS = 16,
    RING_TICKS = 64,
    LEAD_TICKS = 24,      /* so that a burst's second block ends 2 ms into the tap */
    TAIL_TICKS = 256,
    SET_OUT_TICKS = 10,   /* a block is sent as it fills, and ends just behind its last reading */
    OVERRUN_TICKS = RING_TICKS - BLOCK_TICKS,
    HEARTBEAT_TICKS = 76, /* 19 ms never falls into step with an FTDI chip's 16 ms timer */
    MOVEMENT = 8,         /* the least swing that is worth sending */
    RAIL_MARGIN = 8,
    MAX_READING = 1023,
};
enum kind { BOOT, HEARTBEAT, SAMPLES, OVERRUN };
enum { END = 0xC0, ESCAPE = 0xDB, ESCAPED_END = 0xDC, ESCAPED_ESCAPE = 0xDD };

/* Sampling. This is the only interrupt, so nothing can make a reading late. */

static volatile uint16_t ring[RING_TICKS * CHANNELS];
static volatile uint16_t ticks;

ISR(TIMER1_COMPA_vect)
{
    static uint16_t place;
    uint16_t reading = ADC;
    uint16_t next = place + 1;
    uint8_t channel = next % CHANNELS;

    ADMUX = _BV(REFS0) | channel;
    ADCSRA |= _BV(ADSC);
    ring[place] = reading;
    place = next % (RING_TICKS * CHANNELS);
    if (channel == 0)
        ticks++;
}

static void start_sampling(void)
{
    DIDR0 = 0x3F; /* a digital input draws current at mid-supply */
    ADMUX = _BV(REFS0);
    /* At F_CPU / 32 a conversion takes at most 448 of the 500 cycles between interrupts. */
    ADCSRA = _BV(ADEN) | _BV(ADSC) | _BV(ADPS2) | _BV(ADPS0);
    loop_until_bit_is_clear(ADCSRA, ADSC);
    TCCR1A = 0;
    TCCR1B = _BV(WGM12) | _BV(CS10);
    OCR1A = F_CPU / RATE_HZ / CHANNELS - 1;
    TCNT1 = 0;
    TIMSK1 = _BV(OCIE1A);
    sei();
}

static uint16_t now(void)
{
    uint16_t copy;
    ATOMIC_BLOCK(ATOMIC_FORCEON) { copy = ticks; }
    return copy;
}

static const volatile uint16_t *readings_at(uint16_t tick)
{
    return ring + tick % RING_TICKS * CHANNELS;
}

/* Choosing what to send. */

static uint16_t examined_tick; /* the first that has not been */
static uint16_t unsent_tick;   /* the first that has been neither sent nor dropped */
static int16_t owed_ticks;     /* to send from there on, some of them not yet sampled */
static uint8_t railed;

/* Each input's range since the tick count was last a multiple of BLOCK_TICKS. */
static struct range { uint16_t low, high; } ranges[CHANNELS];

static void restart_ranges(const volatile uint16_t *readings)
{
    for (struct range *range = ranges; range < ranges + CHANNELS; range++)
        range->low = range->high = *readings++;
}

/* True if any range is now a swing. That needs no baseline, so any bias will do. */
static bool widen_ranges(const volatile uint16_t *readings)
{
    bool moved = false;

    for (struct range *range = ranges; range < ranges + CHANNELS; range++) {
        uint16_t reading = *readings++;
        if (reading < range->low)
            range->low = reading;
        if (reading > range->high)
            range->high = reading;
        if (range->high - range->low >= MOVEMENT)
            moved = true;
    }
    return moved;
}

static uint8_t ranges_at_rails(void)
{
    uint8_t bits = 0;

    for (uint8_t channel = 0; channel < CHANNELS; channel++)
        if (ranges[channel].high <= RAIL_MARGIN || ranges[channel].low >= MAX_READING - RAIL_MARGIN)
            bits |= 1 << channel;
    return bits;
}

static void examine_tick(void)
{
    const volatile uint16_t *readings = readings_at(examined_tick);
    bool moved = widen_ranges(readings);

    if (examined_tick++ % BLOCK_TICKS == 0) {
        railed = ranges_at_rails();
        restart_ranges(readings);
    }
    if (owed_ticks <= 0 && (int16_t)(examined_tick - unsent_tick) > LEAD_TICKS)
        unsent_tick = examined_tick - LEAD_TICKS;
    if (moved)
        owed_ticks = (int16_t)(examined_tick - unsent_tick) + TAIL_TICKS;
}

/* Sending. Each byte is packed and summed while the one before it is on the wire. */

static uint16_t sent_tick, checksum;

static void start_uart(void)
{
    UCSR0A = _BV(U2X0);
    UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
    UBRR0 = F_CPU / 8 / BAUD - 1;
    UCSR0B = _BV(TXEN0);
}

static void put(uint8_t byte)
{
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = byte;
}

static void put_escaped(uint8_t byte)
{
    if (byte == END || byte == ESCAPE) {
        put(ESCAPE);
        byte = byte == END ? ESCAPED_END : ESCAPED_ESCAPE;
    }
    put(byte);
}

static void put_summed(uint8_t byte)
{
    put_escaped(byte);
    checksum = _crc_xmodem_update(checksum, byte);
}

static void put_four(const volatile uint16_t *readings)
{
    uint8_t low_bits = 0;

    for (uint8_t i = 0; i < 4; i++) {
        uint16_t reading = *readings++;
        put_summed(reading >> 2);
        low_bits = low_bits << 2 | (reading & 3);
    }
    put_summed(low_bits);
}

static void put_block(void)
{
    for (uint8_t i = 0; i < BLOCK_TICKS; i++, unsent_tick++, owed_ticks--) {
        while (now() == unsent_tick)
            ;
        put_four(readings_at(unsent_tick));
        put_four(readings_at(unsent_tick) + 4);
    }
}

static void send(enum kind kind)
{
    static uint8_t number;

    sent_tick = now();
    const uint8_t header[] = {
        'T', 'B', VERSION, kind, number++, sent_tick >> 8, sent_tick, sent_tick - unsent_tick, railed,
    };
    put(END);
    checksum = 0xFFFF;
    for (uint8_t i = 0; i < sizeof header; i++)
        put_summed(header[i]);
    if (kind == SAMPLES)
        put_block();
    put_escaped(checksum >> 8);
    put_escaped(checksum);
    put(END);
}

int main(void)
{
    MCUSR = 0; /* a bootloader leaves by a watchdog reset, and may not turn the watchdog off */
    wdt_disable();
    start_uart();
    start_sampling();
    send(BOOT);
    while (now() == 0)
        ;
    restart_ranges(readings_at(0));
    for (;;) {
        uint16_t sampled_tick = now();
        uint16_t waiting_ticks = sampled_tick - unsent_tick;
        bool is_examined = (int16_t)(examined_tick - unsent_tick) > 0;

        if (waiting_ticks > OVERRUN_TICKS) { /* sampling would overtake the block on its way out */
            unsent_tick = examined_tick = sampled_tick;
            send(OVERRUN);
        } else if (owed_ticks > 0 && is_examined && waiting_ticks >= SET_OUT_TICKS) {
            send(SAMPLES);
        } else if (examined_tick != sampled_tick) {
            examine_tick();
        } else if ((uint16_t)(sampled_tick - sent_tick) >= HEARTBEAT_TICKS) {
            send(HEARTBEAT);
        }
    }
}
