#!/usr/bin/env bash
# build.sh CACHE DISK
# Makes a guest from Debian 12's packages: vmlinux and initrd in CACHE, and a new DISK with this
# checkout installed on it. Packages are only unpacked, so the host does not change.
set -euo pipefail
umask 022
PATH=$PATH:/usr/sbin:/sbin

here=$(dirname "$(readlink -f "$0")")
project=$(readlink -f "$here/../../..")
disk=$(readlink -f "$2")
mkdir -p "$1" && cd "$1"

readonly PACKAGES=(
    base-files base-passwd bash coreutils dash diffutils findutils grep kmod libc-bin libstdc++6
    mount python3-venv sed systemd udev util-linux
)
readonly BOOT_MODULES=(virtio_pci virtio_blk crc32c_generic ext4 configfs)
readonly LATER_MODULES=(i2c_dev cdc_acm ftdi_sio xhci_pci)

unpack() {
    dpkg-deb --fsys-tarfile "$1" | tar -x --keep-directory-symlink -C "$2"
}

fetch_kernel() {
    release=$(apt-cache depends linux-image-amd64 | sed -n 's/.*Depends: linux-image-//p')
    [[ $release == 6.1.* ]] || { echo "this needs Debian 12's package lists" >&2 && exit 1; }
    mkdir -p work/kernel
    (cd work && apt-get download -qq -o APT::Sandbox::User="$(id -un)" linux-{source,kbuild}-6.1 \
        linux-{image,headers}-"$release" "linux-headers-${release%amd64}common")
    for package in work/*.deb; do unpack "$package" work/kernel; done
    depmod --basedir work/kernel "$release"
}

# Under emulation, the kernel would take longer to unpack itself than to start.
unpack_kernel() {
    /usr/bin/python3 -c '
import lzma, sys
packed = sys.stdin.buffer.read()
sys.stdout.buffer.write(lzma.LZMADecompressor().decompress(packed[packed.index(b"\xfd7zXZ\0") :]))
' <"work/kernel/boot/vmlinuz-$release" >vmlinux
}

# Debian's kernel has neither gpio-sim nor the simulated interrupts that it needs.
compile_modules() {
    local sources=$PWD/work/kernel/usr/src
    mkdir work/modules
    tar -xf "$sources/linux-source-6.1.tar.xz" -C work/modules --occurrence --transform 's,.*/,,' \
        linux-source-6.1/{drivers/gpio/{gpio-sim.c,gpiolib.h},kernel/irq/irq_sim.c}
    # As a module, it needs a licence and may not call irq_to_desc.
    sed -i -e '/irq_to_desc/s/handle_simple_irq.*/generic_handle_irq(irqnum);/' \
        -e '$a #include <linux/module.h>\nMODULE_LICENSE("GPL");' work/modules/irq_sim.c
    cp "$here/bench.c" work/modules
    printf '%s\n' 'obj-m := irq_sim.o gpio-sim.o bench.o' \
        'ccflags-y := -Wno-declaration-after-statement' >work/modules/Kbuild
    sed -i "s,/usr/src,$sources," "$sources/linux-headers-$release/Makefile"
    env -u MAKEFLAGS make --silent -C "$sources/linux-headers-$release" M="$PWD/work/modules" \
        CONFIG_DEBUG_INFO_BTF_MODULES= modules
}

module_files() {
    modprobe --dirname "$PWD/work/kernel" --set-version "$release" --config /dev/null \
        --show-depends --all "$@" | sed -n 's/^insmod \(.*\.ko\).*/\1/p' | awk '!seen[$0]++'
}

make_initrd() {
    local number=10
    mkdir -p work/initrd/{bin,modules}
    while read -r module; do
        cp "$module" "work/initrd/modules/$((number++))-${module##*/}"
    done < <(module_files "${BOOT_MODULES[@]}" && printf '%s\n' work/modules/{irq_sim,gpio-sim}.ko)
    cp /bin/busybox work/initrd/bin
    cp work/modules/bench.ko work/initrd
    install "$here/init" work/initrd
    (cd work/initrd && find . | cpio --create --format newc --quiet) >initrd
}

unpack_debian() {
    mkdir -p work/archives/partial root/usr/{bin,sbin,lib,lib64}
    for directory in bin sbin lib lib64; do ln -s usr/$directory root/$directory; done
    # With no record of what is installed, apt fetches every dependency.
    apt-get install -qq --download-only --no-install-recommends -o Debug::NoLocking=true \
        -o Dir::State::status=/dev/null -o Dir::State::extended_states="$PWD/work/states" \
        -o Dir::Cache="$PWD/work" -o APT::Sandbox::User="$(id -un)" "${PACKAGES[@]}" >/dev/null
    for package in work/archives/*.deb; do unpack "$package" root; done
    rm -r root/usr/share/{doc,locale,man}
    module_files "${LATER_MODULES[@]}" | while read -r module; do
        install -D -m 644 "$module" "root/${module#"$PWD/work/kernel/"}"
    done
    cp "work/kernel/lib/modules/$release"/modules.{builtin*,order} "root/lib/modules/$release"
    depmod --basedir root "$release"
}

# What the packages' own scripts would have done, and what makes it look like a new Pi.
configure_debian() {
    cp root/usr/share/base-passwd/passwd.master root/etc/passwd
    cp root/usr/share/base-passwd/group.master root/etc/group
    printf '%032x\n' 1 >root/etc/machine-id
    /usr/bin/python3 -m compileall -q -s root -p / root/usr/lib/python3.11
    mkdir -p root/{boot/firmware,opt,etc/modprobe.d,etc/systemd/system/multi-user.target.wants}
    echo 'dtparam=audio=on' >root/boot/firmware/config.txt
    echo 'console=serial0,115200 console=tty1 rootwait' >root/boot/firmware/cmdline.txt
    # A test loads the USB controller, to plug the serial port in late.
    echo 'blacklist xhci_pci' >root/etc/modprobe.d/usb.conf
    cp "$here/agent.service" root/etc/systemd/system
    ln -s ../agent.service root/etc/systemd/system/multi-user.target.wants
    for unit in getty.target ldconfig.service systemd-{firstboot,journal-catalog-update}.service; do
        ln -s /dev/null "root/etc/systemd/system/$unit"
    done
}

build_base() {
    rm -rf work root recipe
    fetch_kernel
    unpack_kernel
    compile_modules
    make_initrd
    unpack_debian
    configure_debian
    rm -rf work
}

# Building the environment would take minutes under emulation. The guest runs the installer again.
install_holder() {
    local copy=root/usr/src/clue-holder
    rm -rf $copy root/etc/clue-holder && mkdir -p $copy
    tar -c -C "$project" --exclude __pycache__ LICENSE README.md constraints.txt pyproject.toml \
        engine holder hw_sim systemd -C "$here/.." agent.py | tar -x -C $copy
    PYTHON=/usr/bin/python3 $copy/systemd/install.sh --root root
}

exec 9>lock && flock 9
recipe=$(cat "$here"/{build.sh,bench.c,init,agent.service} | sha256sum)
if [[ ! -e recipe || $(<recipe) != "$recipe" ]]; then
    build_base
    echo "$recipe" >recipe
fi
install_holder
mke2fs -q -F -t ext4 -E lazy_itable_init=0,lazy_journal_init=0 -d root "$disk" 1G
