if (nzchar(Sys.which(Sys.getenv("SIGWEAVE", "sigweave")))) testthat::test_check("sigweave")
