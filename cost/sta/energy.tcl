
# Prints the switching, internal and clock energy of a cycle in J, and the leakage in W.
# activity.tcl has each net's toggles a cycle and the share of cycles in which it is high.
source activity.tcl

proc activity_at {pin} {
  set net [$pin net]
  if {$net ne "NULL"} {
    set name [get_full_name $net]
    foreach key [list $name [string map {{[0]} {}} $name]] {
      if {[dict exists $::activity $key]} { return [dict get $::activity $key] }
    }
  }
  return {0 0.5}
}

proc output_of {command} {
  sta::redirect_string_begin
  uplevel $command
  return [sta::redirect_string_end]
}

# Internal, switching and leakage power, in W.
proc total_power {} {
  regexp -line {^Total +(\S+) +(\S+) +(\S+)} [output_of {report_power -digits 6}] -> internal switching leakage
  return [list $internal $switching $leakage]
}

proc annotated_power {} {
  foreach is_idle {1 0} {
    foreach pin [concat [all_inputs -no_clocks] [get_pins *]] {
      if {[sta::object_type $pin] eq "Port"} { set pin [sta::get_port_pin $pin] }
      if {$pin in $::clock_pins} continue
      lassign [activity_at $pin] toggles duty
      set_power_activity -pins $pin -activity [expr {$is_idle ? 0 : $toggles}] -duty $duty
    }
    lassign [total_power] internal switching leakage
    if {$is_idle} { set clock $internal }
  }
  return [list $switching [expr {$internal - $clock}] $clock $leakage]
}

# The OpenSTA of Debian and Ubuntu, 2.0.17, replaces the activity that a pin is given by an estimate
# of its own. It also charges each toggle for a rise and a fall, and for every input that might have
# caused it. Its table look-ups are right, though, so these are taken from its trace for one toggle
# a cycle, and weighted as later versions weight them.
proc reweighted_power {} {
  set_power_activity -global -activity 1 -duty 0.5
  lassign [total_power] ignored ignored leakage
  set sums {switching 0 internal 0 clock 0}
  sta::set_debug power 2
  foreach cell [get_cells *] {
    set trace [output_of {sta::instance_power $cell [sta::cmd_corner]}]
    # For each pin and supply: the weighted sum of its tables, and the sum of the weights.
    set tables {}
    foreach line [split $trace \n] {
      if {[regexp {^power: switching \S+/(\S+) .* (\S+)$} $line -> port power]} {
        set toggles [lindex [activity_at [$cell find_pin $port]] 0]
        dict set sums switching [expr {[dict get $sums switching] + $toggles * $power}]
      } elseif {[regexp {^power:  (\S+) -> (\S+) (.*) \S+ (\d\.\d\d) +\S+ +(\S+e.\d\d) (.*)$} $line \
          -> from port when weight power supply]} {
        set key [list $port $supply]
        lassign [expr {[dict exists $tables $key] ? [dict get $tables $key] : {0 0}}] sum weights
        # An input's tables for single states don't add up to all of its toggles.
        set is_partial [expr {$from eq $port && [string trim $when] ne ""}]
        dict set tables $key [list [expr {$sum + $power / 2}] [expr {$is_partial ? 1 : $weights + $weight}]]
      }
    }
    dict for {key table} $tables {
      lassign $table sum weights
      if {$weights == 0} continue
      set pin [$cell find_pin [lindex $key 0]]
      lassign [expr {$pin in $::clock_pins ? {clock 1} : "internal [activity_at $pin]"}] part toggles
      dict set sums $part [expr {[dict get $sums $part] + $toggles * $sum / $weights}]
    }
  }
  sta::set_debug power 0
  return [list {*}[dict values $sums] $leakage]
}

# OpenSTA leaves the charging of a net to its driver, and the clock's lies outside the design.
proc clock_pin_energy {} {
  set picofarads 0
  foreach pin $::clock_pins {
    set picofarads [expr {$picofarads + [get_property [$pin liberty_port] capacitance]}]
  }
  if {$picofarads == 0} { return 0 }
  set volts [[[lindex [get_libs *] 0] default_operating_conditions] voltage]
  return [expr {$picofarads * 1e-12 * $volts * $volts}]
}

proc report_energy {} {
  set ::clock_pins [all_registers -clock_pins]
  # This finds the arrivals, by which OpenSTA knows each cell's clock.
  worst_slack -max
  set is_old [expr {[package vcompare [sta::version] 2.1] < 0}]
  lassign [expr {$is_old ? [reweighted_power] : [annotated_power]}] switching internal clock leakage
  set seconds [expr {[get_property [get_clocks clock] period] * 1e-9}]
  set clock [expr {$clock * $seconds + [clock_pin_energy]}]
  puts "axfp: [expr {$switching * $seconds}] [expr {$internal * $seconds}] $clock $leakage"
}

report_energy
