def test_a_time_for_a_cave_without_hours_is_refused(cli):
    result = cli("play", "saltmarrow", "--time", "1977-03-01T10:00")
    assert (result.status, result.out, "has no [hours]" in result.err) == (2, "", True)


def test_no_time_for_a_cave_without_hours_gives_a_notice(cli):
    result = cli("play", "saltmarrow", "--time", "none")
    assert (result.status, "has no effect" in result.err) == (0, True)


def test_a_date_without_an_hour_is_refused(cli):
    for arguments in ("play", "saltmarrow"), ("a5", "wizard", "JOWPE"):
        result = cli(*arguments, "--time", "1977-03-01")
        assert (result.status, "must include the hour" in result.err) == (2, True)
