/* Which URLs `playfield open` may start a daemon for. Nothing here connects. */
#include "cli/launch.h"
#include "unit/protocol/check.h"

static bool may_launch(const char *url) {
    post_target target = {0};
    assert_true(post_read_url(url, &target));
    return launch_is_possible(&target);
}

static void a_daemon_is_started_for_loopback(void **state) {
    (void)state;
    assert_true(may_launch("http://127.0.0.1:9000"));
    assert_true(may_launch("127.8.0.1:9000/rpc"));
    assert_true(may_launch("LocalHost:9000/"));
    assert_true(may_launch("http://[::1]:9000"));
}

static void none_is_started_for_another_host_or_a_proxy(void **state) {
    (void)state;
    assert_false(may_launch("http://192.0.2.1:9000"));
    assert_false(may_launch("http://0.0.0.0:9000"));
    assert_false(may_launch("http://[2001:db8::1]:9000"));
    assert_false(may_launch("http://127.0.0.1.example:9000"));
    assert_false(may_launch("http://localhost.example:9000"));
    assert_false(may_launch("https://localhost:9000"));
    assert_false(may_launch("http://localhost:9000/playfield"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_daemon_is_started_for_loopback),
        cmocka_unit_test(none_is_started_for_another_host_or_a_proxy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
