# What follows is the same in every runbook. It goes through the steps again and again, and does what is due, so that
# no application waits for another. Objects and tasks are numbers, and a set is numbers between blanks.
set -u
client=kubectl
command -v kubectl >/dev/null || { client=oc; kubectl() { oc "$@"; }; }
say() { printf '%s\n' "$1" >&2; }
has() { case $1 in *" $2 "*) ;; *) false ;; esac; }
# What a cluster says reaches the terminal as one line of plain text.
plain() { printf '%s' "$1" | LC_ALL=C tr -c '[:print:]' ' '; }
object() { printf 'object\t%s\t%s\t%s\t%s\t%s\t%s\t%s\n' "$@"; }
cluster() { printf 'cluster\t%s\n' "$1"; }

# compare prints the objects whose request has been made. It fails on another hub, and on a fleet that has moved on.
compare() {
  present=$(found) || { echo 'The hub cannot be read.'; return 1; }
  { expected; printf '%s\n' "$present"; } | LC_ALL=C awk -F '\t' -v running="${1:-}" '
    $1 == "object" { n[$2] = ++count; uid[$2] = $3; was[$2] = $4; progress[$2] = $5; asked[$2] = $6
      undone[$2] = $7; if ($8 == "true") missing[$2] = 1; next }
    $1 == "cluster" { lost[$2] = 1; next }
    { sub(/,false$/, ",", $3); split($4, at, ",") }
    !($1 in n) { if (at[1] in lost) moved = moved " " $1; next }
    { seen = 1; delete missing[$1] }
    uid[$1] != "" && uid[$1] != $2 { other = other " " $1; next }
    asked[$1] != "" && $3 == asked[$1] { done = done " " n[$1]; next }
    running && undone[$1] != "" && $3 == undone[$1] { next }
    was[$1] asked[$1] != "" && ($3 != was[$1] || progress[$1] != "" && $4 != progress[$1]) { moved = moved " " $1 }
    END {
      for (key in missing) moved = moved " " key
      if (other != "") print "This is another hub, or these were made again:" other "."
      else if (count && !seen) print "This is another hub: it has none of the objects."
      else if (moved != "") print "The fleet has moved on since this was made:" moved "."
      else { print done " "; exit }
      exit 1
    }'
}

# still_holds guards what deletes, unfences or stops, since a wait or a prompt before it may have lasted long.
still_holds() {
  "$checks_again" || return 0
  [ -n "$compared" ] || { objection=$(compare running) && objection=; compared=yes; }
  [ -z "$objection" ] || { fail "$objection Make a new runbook."; return 1; }
}

step() {
  id=$1 title=$2 gate=open
  shift 2
  notes=
  has "$told" "$id" || for note; do notes="$notes
   $note"; done
}

# after has a step wait for other objects. It takes those, and whether the step goes ahead when one has failed.
after() {
  for subject in $1; do
    if has "$stopped" "$subject"; then
      "$2" || { gate=failed; return; }
    elif has "$held" "$subject"; then
      gate=held
    fi
  done
}

# task is true if the next task is due. It takes its subjects, and the object whose request makes it needless.
task() {
  n=$((n + 1)) subjects=$1
  ! has "$finished" "$n" && ! has "$asked" "$2" || return 1
  for subject in $subjects; do
    has "$stopped" "$subject" && { stop "Not done: step $title waits for another application"; return 1; }
  done
  case $gate in
    failed) stop "Not done: step $title waits for a lower wave, which has failed"; return 1 ;;
    held) hold; return 1 ;;
  esac
  for subject in $subjects; do
    has "$held" "$subject" && { hold; return 1; }
  done
  has "$told" "$id" || { say "$title$notes"; told="$told$id "; }
}

finish() { finished="$finished$n "; }
hold() { held="$held$subjects "; }
# A step by hand cannot have been done before what this run has changed, or has had to wait for.
change() { changed="$changed$subjects "; }

stop() {
  for subject in $subjects; do
    has "$stopped" "$subject" || { eval "why_$subject=\$1"; stopped="$stopped$subject "; }
  done
  finish
}

run() {
  still_holds || return
  change
  if output=$("$@" 2>&1); then say "$(plain "$output")" && finish; else fail "$output"; fi
}

add() {
  still_holds || return
  change
  hold
  batch="$batch $n:$subjects:$1" names="$names ${1%/*} ${1#*/}" tasks="$tasks,$n"
}

# run_batch takes the format of a manifest, and a kubectl. It starts that once for the objects that were added, beside up
# to seven others. If that fails, the next pass tries each alone, to tell which did.
run_batch() {
  [ -n "$batch" ] || return 0
  manifest=$1
  shift
  if has "$retried" "${tasks##*,}"; then
    last=$n
    for member in $batch; do
      n=${member%%:*}
      member=${member#*:}
      subjects=${member%%:*}
      run alone "${member#*:}" "$@"
    done
    n=$last
  else
    shift
    printf "$manifest" $names | "$client" "$@" --filename=- >&2 2>/dev/null &
    started="$started $!$tasks"
    reap 7
  fi
  batch= names= tasks=
}

alone() {
  name=$1
  shift
  printf "$manifest" "${name%/*}" "${name#*/}" | "$@" --filename=-
}

# reap waits for the oldest commands until no more than so many run.
reap() {
  most=$1
  set -- $started
  while [ $# -gt "$most" ]; do
    ended=$(printf '%s' "${1#*,}" | tr , ' ')
    if wait "${1%%,*}"; then finished="$finished$ended "; else retried="$retried$ended "; fi
    shift
  done
  started=$*
}

# interrupted ends those commands, which neither Ctrl-C nor a signal to the script would reach.
interrupted() {
  for job in $started; do kill "${job%%,*}" 2>/dev/null; done
  exit 130
}

fail() {
  say "Failed: $(plain "$1")"
  stop "Failed at step $title: $(plain "$1")"
}

look() {
  output=$("$@" 2>&1)
  output=$(plain "${output##*
}")
}
matches() { [ -n "$1" ] && printf '%s\n' "$output" | grep -Eq "$1"; }

# await takes the seconds that it may last, what the command must print, what it must not, and the command.
await() {
  seconds=${WAIT_SECONDS:-$1} wanted=$2 unwanted=$3
  shift 3
  look "$@"
  matches "$wanted" && { finish; return; }
  change
  now=$(date +%s)
  eval "start=\${start_$n:=$now} strikes=\${strikes_$n:-0}"
  # What Ramen said of an earlier request may stand for a moment.
  if matches "$unwanted"; then strikes=$((strikes + 1)); else strikes=0; fi
  eval "strikes_$n=$strikes"
  if [ "$strikes" -ge 4 ]; then
    fail "$output"
  elif [ $((now - start)) -ge "$seconds" ]; then
    fail "Not after $seconds seconds. Last seen: $output"
  else
    hold
  fi
}

is_confirmed() {
  case ,${MANUAL_STEPS_DONE:-}, in *,"$id",*) ;; *) return 1 ;; esac
  for subject in $subjects; do
    ! has "$changed" "$subject" || return 1
  done
}

# by_hand takes an instruction and, if the hub can tell that it is needless, what a command then prints and the command.
# It asks at the terminal, since standard input may be the script itself.
by_hand() {
  instruction=$1
  if [ $# -gt 1 ]; then
    wanted=$2
    shift 2
    look "$@"
    matches "$wanted" && { finish; return; }
  fi
  is_confirmed && { finish; return; }
  still_holds || return
  say "   By hand: $instruction"
  if (: </dev/tty) 2>/dev/null && say '   Press Enter when that is done.' && read -r _ </dev/tty; then
    compared=
    finish
  else
    say "   When that is done, run this again with MANUAL_STEPS_DONE=$(confirmed_before)$id"
    stop "Not done: it waits for step $title"
  fi
}

# pause lets a person look, once for the whole step. With no terminal there is nobody to wait for.
pause() {
  if ! has "$paused" "$id" && (: </dev/tty) 2>/dev/null; then
    say "   $1 Press Enter to go on." && read -r _ </dev/tty
    compared=
  fi
  paused="$paused$id "
  finish
}

# ask takes an instruction, and then as await does what shows that it has been followed.
ask() {
  instruction=$1 seconds=$2 wanted=$3
  shift 3
  if ! has "$paused" "$n"; then
    look "$@"
    matches "$wanted" && { finish; return; }
    still_holds || return
    say "   By hand: $instruction"
    paused="$paused$n "
  fi
  await "$seconds" "$wanted" '' "$@"
}

confirmed_before() {
  printf '%s\n' "${MANUAL_STEPS_DONE:-}" | tr , '\n' | while read -r each; do
    [ "$each" = "$id" ] || ! has "$told" "$each" || printf '%s,' "$each"
  done
}

outcome() {
  eval "why=\${why_$1:-}"
  printf '%s: %s\n' "$2" "${why:-$3}"
  [ -z "$why" ] || status=1
}

skipped() {
  printf '%s: Skipped (%s)\n' "$1" "$2"
  status=1
}

main() {
  preamble
  asked=$(compare) || { say "$(plain "$asked") Nothing was changed. Make a new runbook."; exit 1; }
  finished=' ' stopped=' ' changed=' ' told=' ' paused=' ' retried=' ' batch= names= tasks= started= status=0
  trap interrupted INT TERM HUP
  while :; do
    n=0 held=' ' compared=
    steps
    reap 0
    [ "$held" != ' ' ] || break
    sleep 2
  done
  outcomes
  exit "$status"
}
