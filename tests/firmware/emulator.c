/* simavr as a library for the tests: millivolts go in at the converter, and bytes come out. */

#include <avr_adc.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <stdlib.h>

enum { CHANNELS = 8, CYCLES_PER_US = 16, CYCLES_PER_ROW = 500, SUPPLY_MV = 5000 };

struct emulator {
    avr_t *avr;
    const uint16_t *millivolts; /* a row of every channel for each 500 cycles */
    avr_cycle_count_t start_cycle, end_cycle, conversion_cycle;
    uint8_t *sent;
    uint32_t *sent_us; /* when each byte set out, from the start of this run */
    uint32_t sent_count, conversions, shortest_cycles, longest_cycles, lowest_stack;
};

static void time_conversion(struct emulator *it)
{
    uint32_t cycles = it->avr->cycle - it->conversion_cycle;
    it->conversion_cycle = it->avr->cycle;
    if (++it->conversions <= 2) /* the first is started by hand */
        return;
    if (cycles < it->shortest_cycles)
        it->shortest_cycles = cycles;
    if (cycles > it->longest_cycles)
        it->longest_cycles = cycles;
}

static void on_conversion(avr_irq_t *irq, uint32_t value, void *context)
{
    struct emulator *it = context;
    union { uint32_t value; avr_adc_mux_t mux; } chosen = {value};
    avr_cycle_count_t cycle = it->avr->cycle < it->end_cycle ? it->avr->cycle : it->end_cycle - 1;
    size_t row = (cycle - it->start_cycle) / CYCLES_PER_ROW;
    uint32_t stack = it->avr->data[R_SPH] << 8 | it->avr->data[R_SPL];

    (void)irq;
    avr_raise_irq(avr_io_getirq(it->avr, AVR_IOCTL_ADC_GETIRQ, chosen.mux.src),
                  it->millivolts[row * CHANNELS + chosen.mux.src]);
    time_conversion(it);
    if (stack < it->lowest_stack)
        it->lowest_stack = stack;
}

static void on_byte(avr_irq_t *irq, uint32_t value, void *context)
{
    struct emulator *it = context;
    (void)irq;
    it->sent_us[it->sent_count] = (it->avr->cycle - it->start_cycle) / CYCLES_PER_US;
    it->sent[it->sent_count++] = value;
}

struct emulator *emulator_open(const char *elf_path)
{
    elf_firmware_t firmware = {0};
    uint32_t no_console = 0;

    if (elf_read_firmware(elf_path, &firmware))
        return NULL;
    struct emulator *it = calloc(1, sizeof *it);
    avr_t *avr = it->avr = avr_make_mcu_by_name("atmega328p");
    it->shortest_cycles = it->lowest_stack = UINT32_MAX;
    avr_init(avr);
    avr_load_firmware(avr, &firmware);
    avr->frequency = CYCLES_PER_US * 1000000;
    avr->vcc = avr->avcc = SUPPLY_MV;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_console);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_ADC_GETIRQ, ADC_IRQ_OUT_TRIGGER),
                            on_conversion, it);
    avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT),
                            on_byte, it);
    return it;
}

/* Returns how many bytes were sent, or -1 if the firmware crashed. */
int emulator_run(struct emulator *it, const uint16_t *millivolts, int rows, uint8_t *sent,
                 uint32_t *sent_us)
{
    it->millivolts = millivolts;
    it->sent = sent;
    it->sent_us = sent_us;
    it->sent_count = 0;
    it->start_cycle = it->end_cycle;
    it->end_cycle += (avr_cycle_count_t)rows * CYCLES_PER_ROW;
    while (it->avr->cycle < it->end_cycle)
        if (avr_run(it->avr) != cpu_Running)
            return -1;
    return it->sent_count;
}

int emulator_conversions(struct emulator *it) { return it->conversions; }
int emulator_shortest_cycles(struct emulator *it) { return it->shortest_cycles; }
int emulator_longest_cycles(struct emulator *it) { return it->longest_cycles; }
int emulator_lowest_stack(struct emulator *it) { return it->lowest_stack; }

int emulator_register(struct emulator *it, int address) { return it->avr->data[address]; }
