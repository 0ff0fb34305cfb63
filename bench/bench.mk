# Each bench/NAME.c is a program, build/bench/NAME. `make bench` runs them, one at a time.

BENCH_NAMES := $(basename $(notdir $(wildcard bench/*.c)))
BENCH_PROGRAMS := $(addprefix $(BUILD)/bench/,$(BENCH_NAMES))

$(BUILD)/obj/bench/%.o: OWN_CFLAGS += $(PROGRAM_CFLAGS)
$(BUILD)/bench/rays: PEER_LIBS := -lembree3
$(BUILD)/bench/engines: PEER_LIBS := -lode

$(BUILD)/bench/%: $(BUILD)/obj/bench/%.o $(INTERNALS)
	@mkdir -p $(@D)
	$(LINK) -o $@ $(filter %.o,$^) $(INTERNALS) $(PEER_LIBS) $(PROGRAM_LIBS)

.PHONY: bench
bench: $(BUILD)/roller $(BENCH_PROGRAMS)
	$(BUILD)/roller bench
	@for program in $(BENCH_PROGRAMS); do echo; echo $$program; $$program || exit 1; done
