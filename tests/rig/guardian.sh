# Each input line replaces the list of watched processes, written as SIGNAL:PID words.
# The input ends when the rig's process does. $1 is a directory to remove then, or empty.
while read -r line; do watched=$line; done

for entry in $watched; do
    kill -s "${entry%:*}" "${entry#*:}"
    kill -s CONT "${entry#*:}"
done

tenths_left=100
for entry in $watched; do
    while kill -0 "${entry#*:}"; do
        if [ "$tenths_left" -eq 0 ]; then
            kill -s KILL "${entry#*:}"
            break
        fi
        tenths_left=$((tenths_left - 1))
        sleep 0.1
    done
done

[ -z "$1" ] || rm -rf "$1"
