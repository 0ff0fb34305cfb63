# make             the program, build/roller
# make test        the Check suites; ONLY=octree runs those of one folder
# make lint        clang-format and clang-tidy
# make sanitize    the suites under ASan and UBSan

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wundef \
	-Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wvla $(WERROR)
# Fused multiply-adds would round differently from path to path, and let rays leak between triangles.
LANGUAGE := -std=c11 -D_XOPEN_SOURCE=700 -ffp-contract=off -fno-math-errno -Iinclude -Isrc
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed

# Other people's headers are system headers, so that their warnings are not ours.
package_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
package_libs = $(shell $(PKG_CONFIG) --libs $(1) 2>/dev/null)
sources_in = $(sort $(foreach folder,$(1),$(wildcard $(folder)/*.c $(folder)/*/*.c)))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

PACKAGES := glut glew cglm libpng inih egl gl x11 stb fontconfig cgif
PROGRAM_CFLAGS := -fopenmp -pthread $(call package_cflags,$(PACKAGES))
PROGRAM_LIBS := -fopenmp -pthread $(call package_libs,$(PACKAGES)) -lm

LIBRARY_SOURCES := $(call sources_in,$(addprefix src/,base equation mesh octree surface physics))
PROGRAM_SOURCES := $(call sources_in,$(addprefix src/,system scene view cli))
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES))
PROGRAM_OBJECTS := $(call objects_of,$(PROGRAM_SOURCES))
EMBEDDED_OBJECTS := $(BUILD)/embedded/scenes.o $(BUILD)/embedded/shaders.o
MAIN_OBJECT := $(BUILD)/obj/src/cli/main.o

# Everything but main, with internal names visible: the program, tests and benchmarks link this.
INTERNALS := $(BUILD)/internals.a

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/roller

$(BUILD)/roller: $(MAIN_OBJECT) $(INTERNALS)
	$(LINK) -o $@ $^ $(PROGRAM_LIBS)

$(INTERNALS): $(LIBRARY_OBJECTS) $(filter-out $(MAIN_OBJECT),$(PROGRAM_OBJECTS)) $(EMBEDDED_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(LIBRARY_OBJECTS): OWN_CFLAGS += -fPIC -fvisibility=hidden
$(PROGRAM_OBJECTS): OWN_CFLAGS += $(PROGRAM_CFLAGS)

# Only these files may use AVX2, and they run only where the processor has it.
ifneq ($(filter x86_64-%,$(shell $(CC) -dumpmachine)),)
$(BUILD)/obj/%_avx2.o: OWN_CFLAGS += -mavx2
endif

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/embedded/scenes.c: $(sort $(wildcard scenes/*.ini))
$(BUILD)/embedded/shaders.c: $(sort $(wildcard src/view/shaders/*.glsl))
$(EMBEDDED_OBJECTS:.o=.c): $(BUILD)/embedded/%.c: src/packaging/embed.sh
	@mkdir -p $(@D)
	@sh $< embedded_$* $(filter-out $<,$^) >$@

$(EMBEDDED_OBJECTS): %.o: %.c
	@$(COMPILE) -c -o $@ $<

clean:
	rm -rf $(BUILD)

include tests/tests.mk
include bench/bench.mk
include screenshots/screenshots.mk
include src/packaging/packaging.mk

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
