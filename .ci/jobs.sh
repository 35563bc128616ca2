# shellcheck shell=bash
# Runs checks side by side, as many at once as there are cores.
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT

# job NAME COMMAND... starts a program or a function when a core is free. Its
# output is held until it ends, so that no two are mixed.
job() {
  while [ "$(jobs -rp | wc -l)" -ge "$(nproc)" ]; do wait -n || true; done
  echo "-- $1 (starts at $SECONDS s)"
  (
    trap - INT QUIT # the shell would ignore these in the background, and some tests send them
    set +e          # a || would turn errors off inside a function
    log=$(mktemp -p "$scratch") began=$SECONDS verdict=passed
    (set -e; "${@:2}") >"$log" 2>&1 </dev/null
    # shellcheck disable=SC2181
    [ $? = 0 ] || { verdict=FAILED; echo "$1" >>"$scratch/failed"; }
    exec 9>"$scratch/printing" && flock 9
    printf '\n== %s %s in %d s\n' "$1" "$verdict" $((SECONDS - began))
    cat "$log"
  ) &
}

# finish waits for every job, and ends the run if any has failed.
finish() {
  wait
  if [ -s "$scratch/failed" ]; then
    printf '\n== Failed at %d s\n' "$SECONDS"
    cat "$scratch/failed"
    exit 1
  fi
}
