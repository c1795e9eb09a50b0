# Written by `cargo xtask kernels`.
lw $9, 8($4)
lw $3, 0($4)
lw $8, 24($4)
lui $2, 40503
ori $2, $2, 31161
mult $9, $2
lw $6, 80($6)
lw $4, 4($4)
move $10, $7
mflo $15
subu $24, $0, $6
212:
addu $9, $24, $15
srl $6, $9, 16
srl $7, $24, 7
xor $7, $9, $7
xor $7, $7, $6
lui $6, 32747
ori $6, $6, 13613
mult $7, $6
lw $9, 1316($5)
andi $6, $8, 128
mflo $11
srl $7, $11, 15
xor $11, $11, $7
lui $7, %hi({Sine})
sll $13, $9, 2
sra $9, $13, 11
bne $6, $0, 532f
addu $14, $3, $10
542:
nop
srl $10, $11, 10
sll $6, $11, 1
andi $6, $6, 2046
addiu $7, $7, %lo({Sine})
srl $12, $11, 21
andi $10, $10, 2047
subu $11, $12, $10
sra $10, $11, 31
and $10, $11, $10
addu $6, $7, $6
subu $7, $12, $10
mult $7, $9
lh $7, 512($6)
mflo $10
andi $9, $8, 2
bne $9, $0, 722f
sll $7, $7, 18
732:
mult $10, $7
addiu $4, $4, -1
lui $7, 7
addu $15, $15, $2
lh $9, 0($6)
mfhi $6
ori $7, $7, 65528
sll $9, $9, 18
mult $10, $9
sw $6, 8($14)
lw $9, 0($14)
mfhi $6
sw $6, 12($14)
bne $4, $0, 212b
and $10, $9, $7
232:
subu $2, $14, $3
jr $31
addiu $29, $29, 0
532:
b 542b
lw $11, 8($14)
722:
b 732b
move $10, $13
