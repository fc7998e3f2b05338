// SPDX-License-Identifier: MIT
/*
 * What a test bench adds to the guest's gpio-sim chip: loopback jumpers, a PWM controller on one
 * pin, and an I2C bus with something listening at the OLED's address.
 */
#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/pinctrl/pinconf-generic.h>
#include <linux/platform_device.h>
#include <linux/pwm.h>

#define PINS 28
#define SERVO_PIN 12
#define OLED_ADDRESS 0x3c

static int far_end[PINS]; /* of the jumper on each output, or 0 */
module_param_array(far_end, int, NULL, 0444);
static unsigned long oled_bytes;
module_param(oled_bytes, ulong, 0444);

static struct gpio_chip *header;
static struct gpio_chip plain; /* gpio-sim's own methods */
static unsigned long jumpered;

/* Like a Pi without strict_gpiod, a jumper keeps its level when its output is released. */
static void carry(unsigned int pin, bool high)
{
	enum pin_config_param pull = high ? PIN_CONFIG_BIAS_PULL_UP : PIN_CONFIG_BIAS_PULL_DOWN;

	if (pin >= PINS || !far_end[pin])
		return;
	set_bit(far_end[pin], &jumpered);
	plain.set_config(header, far_end[pin], pinconf_to_config_packed(pull, 1));
}

static void set(struct gpio_chip *chip, unsigned int pin, int value)
{
	plain.set(chip, pin, value);
	carry(pin, value);
}

static int direction_output(struct gpio_chip *chip, unsigned int pin, int value)
{
	carry(pin, value);
	return plain.direction_output(chip, pin, value);
}

/* A driven wire overpowers the input's own bias. */
static int set_config(struct gpio_chip *chip, unsigned int pin, unsigned long config)
{
	return pin < PINS && test_bit(pin, &jumpered) ? 0 : plain.set_config(chip, pin, config);
}

static int is_header(struct gpio_chip *chip, void *label)
{
	return !strcmp(chip->label, label);
}

static struct pwm_state signal;
static struct task_struct *pulser;

static int pulse(void *unused)
{
	for (;;) {
		set_current_state(TASK_IDLE);
		if (!signal.enabled || !signal.duty_cycle) {
			schedule();
			continue;
		}
		__set_current_state(TASK_RUNNING);
		u64 end_ns = ktime_get_ns() + signal.duty_cycle;

		/* A sleep would last as long as the host takes to wake the emulator. */
		carry(SERVO_PIN, true);
		while (ktime_get_ns() < end_ns)
			ndelay(500);
		carry(SERVO_PIN, false);
		fsleep((signal.period - signal.duty_cycle) / NSEC_PER_USEC);
	}
	return 0;
}

static int apply(struct pwm_chip *chip, struct pwm_device *channel, const struct pwm_state *state)
{
	if (channel->hwpwm == 0) {
		signal = *state;
		wake_up_process(pulser);
	}
	return 0;
}

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	for (int i = 0; i < count; i++) {
		if (messages[i].addr != OLED_ADDRESS)
			return -EREMOTEIO;
		oled_bytes += messages[i].len;
	}
	return count;
}

static u32 functionality(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct pwm_ops pwm_methods = { .apply = apply, .owner = THIS_MODULE };
static struct pwm_chip pwm = { .ops = &pwm_methods, .npwm = 2 };
static const struct i2c_algorithm i2c_methods = {
	.master_xfer = transfer,
	.functionality = functionality,
};
static struct i2c_adapter i2c = { .name = "bench", .nr = 1, .algo = &i2c_methods };

static int __init set_up(void)
{
	/* The name that a Pi 4's controller has. */
	struct platform_device *controller =
		platform_device_register_simple("fe20c000.pwm", PLATFORM_DEVID_NONE, NULL, 0);

	header = gpiochip_find("pinctrl-bcm2711", is_header);
	pulser = kthread_run(pulse, NULL, "servo");
	if (!header || IS_ERR(controller) || IS_ERR(pulser))
		return -ENODEV;
	sched_set_fifo_low(pulser);

	plain = *header;
	header->set = set;
	header->set_multiple = NULL;
	header->direction_output = direction_output;
	header->set_config = set_config;

	pwm.dev = &controller->dev;
	return pwmchip_add(&pwm) ?: i2c_add_numbered_adapter(&i2c);
}
module_init(set_up);
MODULE_LICENSE("Dual MIT/GPL");
