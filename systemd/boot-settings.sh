# shellcheck shell=bash
# Filters that add the holder's settings to config.txt and cmdline.txt, and take them out again.

readonly BEGIN='# BEGIN clue-holder: the installer rewrites this block'
readonly END='# END clue-holder'
readonly DISABLED='#clue-holder# '
readonly CONSOLE_NOTE='# Taken out of cmdline.txt: '
readonly SERIAL_CONSOLE='console=(serial0|ttyAMA0|ttyS0)(,[[:alnum:]]*)?'

# What would take a header pin. Later parameters override earlier ones, but overlays add up.
readonly CLASHES='dtoverlay=(w1-gpio|pwm|audremap|spi[0-9]|uart[0-9])|dtparam=uart0(_console)?(=on)?\s*$'

# with_settings SERVO_PIN CONSOLES < config.txt
with_settings() {
    # Alt0 or Alt5, by the overlay's README. A Pi 5 maps the same numbers to its own PWM.
    local function=4
    case $1 in 18 | 19) function=2 ;; esac

    # grep ends the last line.
    without_settings | sed -E "s/^\s*($CLASHES)/$DISABLED&/" | { grep -a '' || true; }
    cat <<EOF
$BEGIN
[all]
# End the overlay before this, which may have its own "audio" or "spi".
dtoverlay=
dtparam=i2c_arm=on
dtparam=i2c_arm_baudrate=400000
dtparam=strict_gpiod
dtparam=audio=off
dtparam=spi=off
dtparam=i2s=off
enable_uart=0
dtoverlay=pwm,pin=$1,func=$function
${2:+$CONSOLE_NOTE$2
}$END
EOF
}

# A block that has lost its last line must not take the rest of the file with it.
is_block_whole() {
    local marks
    marks=$(grep -oE "^($BEGIN|$END)" "$1" | tr -d '\n')
    [[ -z $marks || $marks == "$BEGIN$END" ]]
}

without_settings() {
    sed -e "/^$BEGIN/,/^$END/d" -e "s/^$DISABLED//"
}

serial_consoles() {
    { grep -owE "$SERIAL_CONSOLE" || true; } | xargs
}

noted_consoles() {
    sed -n "s/^$CONSOLE_NOTE//p" | tr -d '\r'
}

without_serial_consoles() {
    sed -E -e :again -e "s/(^| )$SERIAL_CONSOLE( |(\r?)$)/\1\5/" -e 't again'
}

# with_consoles CONSOLES < cmdline.txt. First, as the last console named is the main one.
with_consoles() {
    without_serial_consoles | sed "1s/^/$1 /"
}
