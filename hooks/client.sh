#!/bin/bash -p
# Usage: agent-sec-client [ARGUMENTS OF agent-sec-hook]
#
# Passes one event to the resident server, or to agent-sec-hook if the server does not respond.
# docs/server.md describes the protocol. The build fills in each @NAME@. This must run in bash 3.2.

# A project's .env reaches this environment. -p ignores BASH_ENV and exported functions; a shell that
# has neither may source this file instead. These variables would alter bash or the runtime or, being
# exported, copy the event into a child process.
unset TMOUT FUNCNEST POSIXLY_CORRECT BASH_COMPAT EXECIGNORE GCONV_PATH NODE_OPTIONS \
  ${!LD_*} ${!DYLD_*} ${!DENO_*} \
  bin hook key directory channel fields payload payload_tail server_pid line silent_seconds \
  diagnostics response status
export DENO_DIR=/dev/null
trap '' PIPE

bin=${BASH_SOURCE[0]%/*}
hook=$bin/agent-sec-hook
key=$HOSTNAME$bin
directory=${QWEN_HOME:-$HOME/.qwen}/agent-sec/server/${key//\//%}

# Succeeds if the server has its queue open. Otherwise the write fails with EPIPE.
probe_server() {
  echo >&4
}

# Opens the server's queue as descriptor 4. Descriptor 3 keeps that from blocking.
connect_to_server() {
  [[ $directory == /* && -O $directory && -p $directory/queue ]] &&
    read -r server_pid <"$directory/pid" &&
    # A server in another container sees other files, and its pid may name another process here.
    [[ ! -d /proc/self || /proc/self/ns/mnt -ef /proc/$server_pid/ns/mnt ]] &&
    exec 3<>"$directory/queue" 4>"$directory/queue" 3<&- && [[ -p /dev/fd/4 ]] && probe_server
}

# Reads the event into `payload` and `payload_tail`. Fails if it is too large for the server.
read_event() {
  # `read -N` spares a small event a process. It is slower per byte than head, and not in bash 3.2.
  if ((BASH_VERSINFO[0] < 5)); then
    payload=$(exec head -c @MAX_READ_BYTES@)
  elif IFS= read -r -N 65536 payload; then
    payload_tail=$(exec head -c @MAX_READ_BYTES@)
  fi
  ((${#payload} + ${#payload_tail} <= @MAX_PAYLOAD_BYTES@))
}

# Sets `channel` to a free pair of reusable FIFOs or, if all are in use, to a new pair.
acquire_channel() {
  # With noclobber, only one client can create a lock file.
  set -C
  for channel in @POOLED_CHANNELS@; do
    true >"$directory/$channel.lock" && set +C && return
  done
  set +C
  channel=$$
  mkfifo -m 600 "$directory/$channel".{in,out}
}

send_request() {
  exec 5<>"$directory/$channel.in" 6>"$directory/$channel.in" 7<>"$directory/$channel.out" &&
    # A redirection creates a regular file if its FIFO is missing. The event must not reach the disk.
    [[ -p /dev/fd/6 && -p /dev/fd/7 ]] && echo "$channel" >&4 || return
  if ((${#payload} < 4096)); then
    write_request
  else
    # A write beyond the pipe's capacity blocks for as long as the server is stopped.
    {
      exec >/dev/null 4>&- 5<&- 7<&-
      write_request
    } &
  fi
}

write_request() {
  printf '%s\0' ${#fields[@]} "${fields[@]}" >&6
  printf '%s%s\0' "$payload" "$payload_tail" >&6
}

# Sets `response` and `diagnostics`. Fails if the server declines, exits or stays silent.
receive_response() {
  silent_seconds=0
  while ((silent_seconds < @MAX_SILENT_SECONDS@)); do
    if ! IFS= read -r -t 1 line <&7; then
      probe_server || return
      silent_seconds=$((silent_seconds + 1))
      continue
    fi
    case $line in
      '') silent_seconds=0 ;;
      '!'*) diagnostics=$diagnostics${line:1}$'\n' ;;
      =0)
        release_channel
        return 0
        ;;
      =[1-9]*)
        read_response "${line:1}" && release_channel
        return
        ;;
      -)
        release_channel
        return 1
        ;;
      *) return 1 ;;
    esac
  done
  # A stalled server would hold its locks, and record the event a second time if it resumed.
  kill -KILL "$server_pid"
  return 1
}

# Tells the server that both FIFOs are empty, so that another client may use them.
release_channel() {
  echo >&6
}

# Reads $1 bytes into `response`. -n makes one system call per byte, and bash 3.2 has no -N.
read_response() {
  if ((BASH_VERSINFO[0] >= 5)); then
    IFS= read -r -t @MAX_SILENT_SECONDS@ -N "$1" response <&7
  else
    IFS= read -r -t @MAX_SILENT_SECONDS@ -d '' -n "$1" response <&7
  fi
}

query_server() {
  local LC_ALL=C PATH=/usr/bin:/bin
  read_event && acquire_channel && send_request && receive_response && return
  exec 4>&- 5<&- 6>&- 7<&-
  [[ $channel == $$ ]] && rm -f "$directory/$$".{in,out}
  return 1
}

# Starts the server in its own process group, with the queue as stdin and no inherited variable.
start_server() {
  local PATH=/usr/bin:/bin fields=()
  for channel in @POOLED_CHANNELS@; do
    fields+=("$directory/$channel".{in,out})
  done
  mkfifo -m 600 "${fields[@]}" "$directory/queue" && exec 3<>"$directory/queue" && cd "$bin" || return
  set -m
  env -i DENO_DIR=/dev/null ./agent-sec-hook --serve "$directory" <&3 >/dev/null 2>&1 3<&- 4>&- &
  set +m
  echo $! >"$directory/pid"
}

if [[ -x /usr/bin/head ]] && connect_to_server 2>/dev/null; then
  fields=("$PWD" $# "$@" @VARIABLES@)
  if query_server 2>/dev/null; then
    printf %s "$diagnostics" >&2
    printf %s "$response"
    exit 0
  fi
  printf %s "$payload" "$payload_tail" 2>/dev/null | "$hook" --from-client "$directory" "$@"
else
  "$hook" --from-client "$directory" "$@"
fi
status=$?
((status == @START_SERVER_EXIT_CODE@)) || exit $status
start_server 2>/dev/null
exit 0
