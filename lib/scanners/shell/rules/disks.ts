import type { Call } from "../analysis/call.ts";
import type { ShellRule } from "../types.ts";
import { createCallMatcher, hasArgument, lacksArgument } from "./pattern.ts";

/** Returns false if `call` formats an image file instead of a device. */
function targetsDevice(call: Call): boolean {
  return hasArgument(/^\/dev\//)(call) ||
    lacksArgument(/\.(?:img|raw|iso|bin|ext\d)$|swapfile|^\/tmp\//)(call);
}

export const rules: ShellRule[] = [
  {
    id: "disk.format",
    severity: "deny",
    summary: { en: "Formats, erases or repartitions a disk", zh: "格式化、擦除磁盘或更改其分区" },
    advice: {
      en: "Have the user confirm the device with lsblk and run this themselves",
      zh: "请用户用 lsblk 确认设备后自行执行",
    },
    ...createCallMatcher(
      ["mkfs|mke2fs|mkswap|mkdosfs|mkntfs|newfs|blkdiscard|wipe !-n|-V", targetsDevice],
      "wipefs -a|--all|-o|--offset|-f !-n|--no-act",
      ["wipefs !-n|--no-act", hasArgument(/^\/dev\//)],
      ["fdisk|sfdisk|gdisk|cfdisk|sgdisk !-l|--list|-p|--print|-d|--dump", hasArgument(/^\/dev\//)],
      "sgdisk -d|--delete|-Z|--zap-all",
      [
        "parted !-l|--list",
        (call) => hasArgument(/^\/dev\//)(call) && lacksArgument(/^print$/)(call),
      ],
      "diskutil erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat",
      "diskutil apfs delete*|erase*",
      "cryptsetup luksformat|erase|lukserase|lukskillslot|luksremovekey|reencrypt",
      "nvme format|sanitize|delete-ns",
      ["hdparm", hasArgument(/^--(?:security-erase|trim-sector|write-sector)/)],
      "badblocks -w",
      ["format", hasArgument(/^[a-z]:$/i)],
      "diskpart|format-volume|clear-disk|initialize-disk|remove-partition",
      ["cipher", hasArgument(/^\/w/i)],
    ),
    examples: {
      flagged: ["mkfs.ext4 /dev/sdb1", "wipefs -a /dev/sdb", "parted /dev/sda mklabel gpt"],
      clean: ["lsblk", "fdisk -l /dev/sda", "mkfs.ext4 disk.img", "parted /dev/sda print"],
    },
  },
  {
    id: "disk.remove-volume",
    severity: "deny",
    summary: {
      en: "Destroys a volume, pool, snapshot or virtual machine",
      zh: "销毁卷、存储池、快照或虚拟机",
    },
    advice: { en: "List what it holds and back that up first", zh: "先查看其中的内容并备份" },
    ...createCallMatcher(
      "lvremove|vgremove|pvremove|lvreduce|vgreduce !-t|--test",
      "zfs|zpool destroy|rollback|labelclear !-n",
      "btrfs subvolume|sub|device delete|del|remove",
      "mdadm --zero-superblock|--stop|--remove|--fail|--create",
      "dmsetup remove|remove_all",
      "tmutil delete*",
      "virsh destroy|undefine|vol-delete|vol-wipe|pool-delete|snapshot-delete",
      "vboxmanage unregistervm --delete",
      "vagrant destroy",
      "multipass|lxc|incus|limactl|colima delete|purge",
      "wsl --unregister",
      "qm|pct destroy",
      "govc vm.destroy|datastore.rm",
      "ceph osd|fs ... rm|delete|purge|destroy",
      "rbd rm|remove",
      "vssadmin|wbadmin delete",
      "wmic shadowcopy delete",
      "remove-vm",
    ),
    examples: {
      flagged: ["lvremove vg0/data", "zfs destroy -r tank/home", "vagrant destroy -f"],
      clean: ["zfs list", "zfs destroy -n tank/home", "vagrant halt"],
    },
  },
];
